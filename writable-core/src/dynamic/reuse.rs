//! Bytes to values, in the memory of an earlier value.
//!
//! This accepts just what [`Walk::read`] does, but its errors do not name the field.

use std::sync::Arc;

use super::plan::{Layout, Node};
use super::value::{Record, Value};
use super::walk::Walk;
use crate::error::Result;
use crate::io::SliceInput;
use crate::schema::model::Count;
use crate::wire::items;

impl Walk<'_> {
    pub(super) fn refill(
        self,
        node: &Node,
        input: &mut SliceInput<'_>,
        value: &mut Value,
    ) -> Result<()> {
        match (node, &mut *value) {
            (Node::String(codec), Value::String(string)) if codec.is_plain_utf8() => {
                let content = codec.count().borrow_bytes(input)?;
                match str::from_utf8(content) {
                    Ok(text) => text.clone_into(string),
                    Err(_) => *value = Value::Bytes(content.to_vec()),
                }
                Ok(())
            }
            (Node::Bytes(count), Value::Bytes(bytes)) => {
                count.borrow_bytes(input).map(|content| content.clone_into(bytes))
            }
            (Node::List { item, count, .. }, Value::List(list)) => {
                self.deeper()?.refill_list(item, *count, input, list)
            }
            // Parts of no bytes count against a limit, which only `read` keeps.
            (Node::Tuple { items, size }, Value::List(list)) if *size != Some(0) => {
                let walk = self.deeper()?;
                list.resize(items.len(), Value::Null);
                items.iter().zip(list).try_for_each(|(item, value)| walk.refill(item, input, value))
            }
            (Node::Record { layout, boxed: false }, Value::Record(record))
                if self.plan.layouts[*layout].size != Some(0) =>
            {
                self.deeper()?.refill_record(&self.plan.layouts[*layout], input, record)
            }
            _ => self.read(node, input).map(|fresh| *value = fresh),
        }
    }

    fn refill_list(
        self,
        item: &Node,
        count: Count,
        input: &mut SliceInput<'_>,
        list: &mut Vec<Value>,
    ) -> Result<()> {
        let count = count.read(input)?;
        list.truncate(count);
        items::read_each(count, input, |index, input| match list.get_mut(index) {
            Some(value) => self.refill(item, input, value),
            None => self.read(item, input).map(|value| list.push(value)),
        })
    }

    fn refill_record(
        self,
        layout: &Layout,
        input: &mut SliceInput<'_>,
        record: &mut Record,
    ) -> Result<()> {
        let (case, version) = layout.read_head(input)?;
        record.variant = layout.tag.map(|_| Arc::clone(&case.name));
        record.version = (version != layout.current_version()).then_some(version);
        let mut place = 0;
        for member in case.members_in(version) {
            if !record.fields.get(place).is_some_and(|(name, _)| Arc::ptr_eq(name, &member.name)) {
                record.fields.truncate(place);
                record.fields.push((Arc::clone(&member.name), Value::Null));
            }
            self.refill(&member.node, input, &mut record.fields[place].1)?;
            place += 1;
        }
        record.fields.truncate(place);
        Ok(())
    }
}
