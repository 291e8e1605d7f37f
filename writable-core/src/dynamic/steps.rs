//! The moves that visit a struct's fields in sort order, as the derive makes them.

use crate::schema::model::SortField;

/// How many places a comparison remembers. It finds any others again from the struct's start.
pub(super) const MARKS: usize = 16;

/// `member` is a place in wire order.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Compares the member at the cursor.
    Key { member: usize, descending: bool },
    /// Moves past a member, and remembers where it began if it is compared later.
    Skip { member: usize, mark: Option<usize> },
    /// Compares a member that was skipped.
    Revisit { member: usize, mark: Option<usize>, descending: bool },
}

impl Step {
    pub(super) fn member(self) -> usize {
        let (Self::Key { member, .. } | Self::Skip { member, .. } | Self::Revisit { member, .. }) =
            self;
        member
    }
}

/// Reaches each key as late as possible. With `to_end`, the cursor finishes past all `members`.
pub(super) fn steps(members: usize, keys: &[SortField], to_end: bool) -> Vec<Step> {
    let mut is_key = vec![false; members];
    keys.iter().for_each(|key| is_key[key.index] = true);
    let (mut marks, mut free_marks) = (vec![None; members], 0..MARKS);
    let (mut steps, mut cursor) = (Vec::new(), 0);
    for &SortField { index, descending } in keys {
        if index < cursor {
            steps.push(Step::Revisit { member: index, mark: marks[index], descending });
            continue;
        }
        for member in cursor..index {
            marks[member] = if is_key[member] { free_marks.next() } else { None };
            steps.push(Step::Skip { member, mark: marks[member] });
        }
        steps.push(Step::Key { member: index, descending });
        cursor = index + 1;
    }
    if to_end {
        steps.extend((cursor..members).map(|member| Step::Skip { member, mark: None }));
    }
    steps
}
