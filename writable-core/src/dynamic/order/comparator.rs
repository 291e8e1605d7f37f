use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use super::ALL_KEYS;
use super::fixed_key::FixedKey;
use super::flat_key::FlatKey;
use crate::compare::{RawComparator, raw};
use crate::dynamic::dynamic_type::DynamicType;
use crate::dynamic::plan::{Layout, Node, Plan};
use crate::dynamic::value::Value;
use crate::dynamic::walk::Walk;
use crate::error::{Error, ErrorKind, Result};
use crate::schema::{Facts, Schema, Step, steps};
use crate::wire::framing::names::quoted;

/// The order and the hash of a [`DynamicType`](crate::dynamic::DynamicType), or of one of its groups.
///
/// It gives what [`WritableComparator`](crate::WritableComparator) or the
/// [`Grouping`](crate::Grouping) gives for the derived type. That holds on malformed keys too,
/// but for a struct with fields that depend on others, which sorts last if any of it is malformed.
#[derive(Clone)]
pub struct DynamicComparator {
    dynamic: DynamicType,
    /// For a group, the steps that reach its fields.
    steps: Option<Arc<[Step]>>,
    /// How many fields of the sort order count.
    keys: usize,
    fixed: Option<Arc<FixedKey>>,
    flat: Option<Arc<FlatKey>>,
}

impl DynamicComparator {
    pub(crate) fn whole(dynamic: &DynamicType) -> Result<Self> {
        Facts::new(dynamic.schema()).check_order(dynamic.schema().root())?;
        Ok(Self::new(dynamic, None, ALL_KEYS))
    }

    fn new(dynamic: &DynamicType, steps: Option<Arc<[Step]>>, keys: usize) -> Self {
        let fixed = FixedKey::of(&dynamic.walk(), keys).map(Arc::new);
        let flat = FlatKey::of(&dynamic.plan, keys).map(Arc::new);
        Self { dynamic: dynamic.clone(), steps, keys, fixed, flat }
    }

    pub(crate) fn group(dynamic: &DynamicType, name: &str) -> Result<Self> {
        let layout = root_layout(&dynamic.plan);
        let groups = layout.map_or(&[][..], |layout| &layout.groups);
        let Some((layout, group)) = layout.zip(groups.iter().find(|group| group.name == name))
        else {
            let (name, known): (_, Vec<_>) =
                (quoted(name), groups.iter().map(|g| &g.name).collect());
            let message = format_args!("the key has no group {name}; its groups are {known:?}");
            return Err(Error::new(ErrorKind::Schema, message));
        };
        let case = &layout.cases[0];
        let steps = steps(case.members.len(), &case.keys[..group.length], false);
        Facts::new(dynamic.schema()).check_group(layout.id, group.length)?;
        Ok(Self::new(dynamic, Some(steps.into()), group.length))
    }

    /// Compares two serialized keys.
    #[inline]
    pub fn compare_bytes(&self, a: &[u8], b: &[u8]) -> Ordering {
        RawComparator::compare_bytes(self, a, b)
    }

    /// Compares two decoded keys.
    ///
    /// # Errors
    ///
    /// A value is not of the type.
    pub fn compare(&self, a: &Value, b: &Value) -> Result<Ordering> {
        match root_layout(&self.dynamic.plan) {
            Some(layout) => self.walk().compare_keys(layout, self.keys, a, b),
            None => self.walk().compare(&self.dynamic.plan.root, a, b),
        }
    }

    /// Java's `hashCode`, or the group's hash, for [`hash_partition`](crate::hash_partition).
    ///
    /// # Errors
    ///
    /// The schema gives no hash, or the value is not of the type.
    pub fn hash_code(&self, key: &Value) -> Result<i32> {
        self.walk().hash_code(self.keys, key)
    }

    fn compare_by_walk(&self, a: &[u8], b: &[u8]) -> Ordering {
        let (a, b) = (&mut self.walk().input(a), &mut self.walk().input(b));
        raw::ordering(match root_layout(&self.dynamic.plan) {
            Some(layout) => {
                self.walk().compare_record(layout, (self.keys, self.steps.as_deref()), a, b)
            }
            None => self.walk().compare_raw(&self.dynamic.plan.root, a, b),
        })
    }

    fn key_by_walk(&self, bytes: &[u8], key: &mut Vec<u8>) -> Option<()> {
        let input = &mut self.walk().input(bytes);
        match root_layout(&self.dynamic.plan) {
            Some(layout) => self.walk().record_key(layout, self.keys, input, key),
            None => self.walk().sort_key(&self.dynamic.plan.root, input, key),
        }
    }

    #[inline]
    fn walk(&self) -> Walk<'_> {
        self.dynamic.walk()
    }
}

#[inline]
fn root_layout(plan: &Plan) -> Option<&Layout> {
    if let Node::Record { layout, .. } = plan.root { Some(&plan.layouts[layout]) } else { None }
}

impl RawComparator for DynamicComparator {
    #[inline]
    fn compare_bytes(&self, a: &[u8], b: &[u8]) -> Ordering {
        let fixed = self.fixed.as_ref().and_then(|fixed| fixed.compare(a, b));
        fixed.unwrap_or_else(|| self.compare_by_walk(a, b))
    }

    #[inline(always)]
    fn sort_key(&self, bytes: &[u8], key: &mut Vec<u8>) -> Option<()> {
        match (&self.fixed, &self.flat) {
            (Some(fixed), _) => fixed.sort_key(bytes, key),
            (None, Some(flat)) => flat.sort_key(bytes, key),
            (None, None) => self.key_by_walk(bytes, key),
        }
    }

    fn key_schema(&self) -> Option<Schema> {
        self.steps.is_none().then(|| self.dynamic.schema().clone())
    }
}

impl fmt::Debug for DynamicComparator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DynamicComparator").finish_non_exhaustive()
    }
}
