use crate::serialization::class::{Cursor, Slot};
use crate::serialization::graph::{Content, Graph, Items, Node, Object, Value};
use crate::serialization::place::Place;

/// An object or an array that is being read. The graph holds an empty one under `id` till then.
pub(super) enum Frame {
    Object {
        id: Value,
        object: Object,
        cursor: Cursor,
        /// A class's own data, while the cursor is inside it.
        custom: Option<Vec<Content>>,
    },
    Array {
        id: Value,
        items: Vec<Value>,
        length: usize,
        current: usize,
    },
}

impl Frame {
    pub(super) fn slot(&self) -> Option<Slot<'_>> {
        let Self::Object { object, cursor, .. } = self else { return None };
        cursor.current(&object.class)
    }

    pub(super) fn place(&self) -> Option<Place<'_>> {
        match self {
            Self::Object { object, .. } => Some(Place::Slot(&object.class, self.slot()?)),
            Self::Array { current, .. } => Some(Place::Item(*current)),
        }
    }

    pub(super) fn store_in(self, graph: &mut Graph) {
        let (Self::Object { id, .. } | Self::Array { id, .. }) = self;
        match (self, graph.node_mut(id)) {
            (Self::Object { object, .. }, Some(Node::Object(empty))) => *empty = object,
            (Self::Array { items, .. }, Some(Node::Array(_, empty))) => {
                *empty = Items::Object(items);
            }
            _ => unreachable!("a frame starts with a node of its own kind"),
        }
    }
}
