//! Collects the structs and enums that a Rust type reaches.

use super::model::{Body, Definition, DefinitionId, Order, Type};

/// A file and a line.
type Place = (&'static str, u32);

/// What `Writable::describe` adds its definitions to.
#[derive(Debug, Default)]
pub struct SchemaBuilder {
    /// Each Rust type met so far, as its `type_name` and the place of its derive.
    seen: Vec<(&'static str, Place)>,
    /// `None` while the definition's own fields are being described.
    definitions: Vec<Option<Definition>>,
    /// The containers whose classes are being described, back to the nearest definition.
    containers: Vec<&'static str>,
}

impl SchemaBuilder {
    /// Describes a type once, however often it recurs. A `TypeId` would shut out borrowed types,
    /// and `type_name` alone is not unique, hence `place`.
    pub fn define<T>(
        &mut self,
        place: Place,
        name: &str,
        java_class: &str,
        order: Option<Order>,
        body: fn(&mut Self) -> Body,
    ) -> Type {
        let identity = (std::any::type_name::<T>(), place);
        let index = self.seen.iter().position(|seen| *seen == identity).unwrap_or_else(|| {
            let index = self.seen.len();
            self.seen.push(identity);
            self.definitions.push(None);
            let outer = std::mem::take(&mut self.containers);
            let (name, java_class, body) = (name.to_owned(), java_class.to_owned(), body(self));
            self.containers = outer;
            self.definitions[index] = Some(Definition { name, java_class, body, order });
            index
        });
        Type::Named(DefinitionId(index))
    }

    /// Describes the classes `T` of a container, unless it is inside one that has the same, whose
    /// classes it then shares. They have no name to recur through.
    pub(crate) fn unless_inside<T>(&mut self, describe: impl FnOnce(&mut Self)) {
        let classes = std::any::type_name::<T>();
        if !self.containers.contains(&classes) {
            self.containers.push(classes);
            describe(self);
            self.containers.pop();
        }
    }

    /// The definitions, with a number after each name that an earlier one has taken.
    pub(super) fn finish(self) -> Vec<Definition> {
        let mut finished: Vec<Definition> = Vec::new();
        for mut definition in self.definitions.into_iter().flatten() {
            let base = definition.name.clone();
            for number in 2.. {
                if finished.iter().all(|other| other.name != definition.name) {
                    break;
                }
                definition.name = format!("{base}{number}");
            }
            finished.push(definition);
        }
        finished
    }
}
