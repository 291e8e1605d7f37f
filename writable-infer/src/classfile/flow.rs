//! The order in which a method's instructions can run, and its loops.

use hashbrown::{HashMap, HashSet};

use super::code::Handler;
use super::{Damage, Op};
use crate::limits;

pub(crate) struct Flow {
    /// Each instruction ranks after all that lead to it, but for jumps back to a loop's head.
    pub(crate) rank: Vec<usize>,
    /// Whether more than one path leads to an instruction.
    pub(crate) is_join: Vec<bool>,
    /// Whether an instruction can lead to anything but an exception.
    pub(crate) can_return: Vec<bool>,
    /// The instructions of each loop, by its head.
    pub(crate) loops: HashMap<usize, Vec<bool>>,
}

impl Flow {
    pub(super) fn new(ops: &[Op], handlers: &[Handler]) -> Result<Self, Damage> {
        let mut successors = successors(ops)?;
        for handler in handlers {
            for index in handler.covers.clone() {
                successors[index].insert(0, handler.start);
            }
        }
        let rank = ranks(&successors);
        for (index, next) in successors.iter_mut().enumerate() {
            if rank[index] == usize::MAX {
                next.clear();
            }
        }
        let predecessors = reversed(&successors);
        let mut loops = HashMap::new();
        for (head, before) in predecessors.iter().enumerate() {
            let ends: Vec<_> = before.iter().copied().filter(|&i| rank[i] >= rank[head]).collect();
            if ends.is_empty() {
                continue;
            }
            let body = leading_to(&predecessors, ends, Some(head));
            if head != 0 && body[0] || loops.len() == limits::LOOPS {
                return Err("it has too many loops, or one with two ways in");
            }
            loops.insert(head, body);
        }
        let is_join = |(index, before): (usize, &Vec<_>)| before.len() > usize::from(index > 0);
        Ok(Self {
            is_join: predecessors.iter().enumerate().map(is_join).collect(),
            can_return: leading_to(&predecessors, returns(ops), None),
            rank,
            loops,
        })
    }
}

/// Which instructions can lead to a return if nothing is caught.
pub(super) fn can_return(ops: &[Op]) -> Result<Vec<bool>, Damage> {
    Ok(leading_to(&reversed(&successors(ops)?), returns(ops), None))
}

fn returns(ops: &[Op]) -> Vec<usize> {
    (0..ops.len()).filter(|&index| matches!(ops[index], Op::Return(_))).collect()
}

fn successors(ops: &[Op]) -> Result<Vec<Vec<usize>>, Damage> {
    let all: Vec<_> = ops.iter().enumerate().map(|(index, op)| op.successors(index)).collect();
    if all.iter().flatten().any(|&next| next >= ops.len()) {
        return Err("its code runs past its end");
    }
    Ok(all)
}

fn reversed(successors: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut predecessors = vec![Vec::new(); successors.len()];
    for (index, next) in successors.iter().enumerate() {
        for &next in next {
            predecessors[next].push(index);
        }
    }
    predecessors
}

/// Marks `ends`, and all that lead to them without passing `barrier`.
fn leading_to(
    predecessors: &[Vec<usize>],
    mut ends: Vec<usize>,
    barrier: Option<usize>,
) -> Vec<bool> {
    let mut marked = vec![false; predecessors.len()];
    if let Some(barrier) = barrier {
        marked[barrier] = true;
    }
    while let Some(index) = ends.pop() {
        if !std::mem::replace(&mut marked[index], true) {
            ends.extend(&predecessors[index]);
        }
    }
    marked
}

/// Reverse postorder. What cannot be reached ranks `usize::MAX`.
fn ranks(successors: &[Vec<usize>]) -> Vec<usize> {
    let (mut rank, mut next_rank) = (vec![usize::MAX; successors.len()], successors.len());
    let (mut seen, mut path) = (HashSet::<_>::from([0]), vec![(0, successors[0].iter())]);
    while let Some((index, rest)) = path.last_mut() {
        if let Some(&next) = rest.find(|&&next| seen.insert(next)) {
            path.push((next, successors[next].iter()));
        } else {
            next_rank -= 1;
            rank[*index] = next_rank;
            path.pop();
        }
    }
    rank
}
