//! State that a job may set, and that so is not known: fields with a setter, and some statics.

use super::classes::FieldInfo;
use super::{Machine, Object, Run};
use crate::classfile::Member;
use crate::models;
use crate::terms::Term;

impl Machine<'_> {
    /// Forgets the numbers in an object's fields that its user could have set otherwise.
    pub(crate) fn forget_settings(&mut self, term: Term) -> Run<()> {
        self.forget_settings_where(term, |_| true)
    }

    /// The same for the fields that `readFields` leaves alone. The key that a mapper emits has not
    /// been read, so a hash that a setter keeps there is not the one that a new object has.
    pub(super) fn forget_unread(&mut self, term: Term) -> Run<()> {
        self.forget_settings_where(term, |field| !field.is_read())
    }

    fn forget_settings_where(
        &mut self,
        term: Term,
        is_wanted: impl Fn(&FieldInfo) -> bool,
    ) -> Run<()> {
        let slots = self.object(term).map(|object| object.slots.clone()).unwrap_or_default();
        for (slot, value) in slots {
            let (Some(field), Some(value)) = (self.classes.field_in(slot), self.terms.value(value))
            else {
                continue;
            };
            if is_wanted(&field) && self.is_setting(&field, value)? {
                let origin = format!("the field `{}`, which is set elsewhere", field.name);
                let unknown = self.terms.unknown(origin);
                self.set(term, slot, unknown);
            }
        }
        Ok(())
    }

    fn is_setting(&mut self, field: &FieldInfo, value: i64) -> Run<bool> {
        if let Some(&known) = self.settings.get(&(field.slot, value)) {
            return Ok(known);
        }
        let is_exempt = |method: &Member| &*method.name == "<init>" && &*method.descriptor == "()V";
        let (is_assigned, steps) = field.is_assigned(Some(value), is_exempt);
        self.spend(steps)?;
        let is_setting = is_assigned || field.flags.is_public() && !field.flags.is_final();
        self.settings.insert((field.slot, value), is_setting);
        Ok(is_setting)
    }

    /// Whether a static field may come to hold other than the `value` that its initialiser left.
    pub(super) fn can_change(&mut self, field: &FieldInfo, value: Term) -> Run<bool> {
        // An empty collection is there to be filled. What the class puts there itself is followed.
        let is_collection = self.object(value).is_some_and(|it| models::is_collection(&it.class));
        let is_empty = is_collection && self.items(value) == Some(&[]);
        if is_empty && (!field.flags.is_private() || field.is_filled_on_request()) {
            return Ok(true);
        }
        // Java 1.4 keeps each class literal in such a field, and looks it up while that is null.
        if field.flags.is_final() || field.name.starts_with("class$") {
            return Ok(false);
        }
        let is_exempt = |method: &Member| &*method.name == "<clinit>";
        let (is_assigned, steps) = field.is_assigned(self.terms.value(value), is_exempt);
        self.spend(steps)?;
        // A table, such as the classes of a `GenericWritable`, is seldom declared final.
        let is_array = self.object(value).is_some_and(|it| &*it.class == Object::ARRAY);
        Ok(is_assigned || field.flags.is_public() || !field.flags.is_private() && !is_array)
    }
}
