//! Groups against what Hadoop's reducers saw.

use std::cmp::Ordering;
use std::sync::Arc;

use serde_json::Value;
use writable_core::{RawComparator, WritableComparator, from_slice};
use writable_io::{RecordBuffer, SortBuilder};
use writable_tests::data;

use crate::StartEndDate;

fn end(key: &[u8]) -> i64 {
    from_slice::<StartEndDate>(key).unwrap().end
}

fn comparator(name: &Value) -> Option<Arc<dyn RawComparator>> {
    Some(match name.as_str()? {
        "SameStart" => Arc::new(StartEndDate::BY_START),
        "SameEnd" => Arc::new(|a: &[u8], b: &[u8]| end(a).cmp(&end(b))),
        "EndWithinOne" => Arc::new(|a: &[u8], b: &[u8]| match end(a).abs_diff(end(b)) {
            0 | 1 => Ordering::Equal,
            _ => Ordering::Greater,
        }),
        other => panic!("unknown comparator {other}"),
    })
}

fn key_text(key: &[u8]) -> String {
    let StartEndDate { start, end } = from_slice(key).unwrap();
    format!("{start}..{end}")
}

fn pair((key, value): (&[u8], &[u8])) -> [String; 2] {
    [key_text(key), from_slice(value).unwrap()]
}

/// MapReduce leaves ties in no particular order.
fn unordered<T: Ord + Clone>(
    groups: &[Vec<[String; 2]>],
    pick: fn(&[String; 2]) -> T,
) -> Vec<Vec<T>> {
    let sorted = |group: &Vec<_>| {
        let mut picked: Vec<T> = group.iter().map(pick).collect();
        picked.sort();
        picked
    };
    groups.iter().map(sorted).collect()
}

#[test]
fn groups_are_those_of_the_mapreduce_api() {
    for job in data::vectors("grouping") {
        let sort =
            comparator(&job["sort"]).unwrap_or(Arc::new(WritableComparator::<StartEndDate>::new()));
        let grouping = comparator(&job["group"]).unwrap_or(sort.clone());
        let mut buffer = RecordBuffer::new();
        let mut sorter = SortBuilder::new().memory(100).sorter(sort.clone());
        for [key, value] in
            serde_json::from_value::<Vec<[String; 2]>>(job["input"].clone()).unwrap()
        {
            let (start, end) = key.split_once("..").unwrap();
            let key = StartEndDate { start: start.parse().unwrap(), end: end.parse().unwrap() };
            buffer.push(&key, &value).unwrap();
            sorter.push(&key, &value).unwrap();
        }
        buffer.sort(&sort);
        let ours: Vec<Vec<_>> =
            buffer.groups(&grouping).map(|group| group.map(pair).collect()).collect();

        let mut groups = sorter.finish().unwrap().groups(grouping);
        for expected in &ours {
            let mut group = groups.next_group().unwrap().unwrap();
            assert_eq!(key_text(group.key()), expected[0][0]);
            let streamed: Vec<_> =
                std::iter::from_fn(|| group.next_raw().unwrap().map(pair)).collect();
            assert_eq!(&streamed, expected);
            assert_eq!(key_text(group.key()), expected.last().unwrap()[0]);
        }
        assert!(groups.next_group().unwrap().is_none());

        let calls = job["calls"].as_array().unwrap().iter();
        let hadoops: Vec<_> =
            calls.map(|call| serde_json::from_value(call["seen"].clone()).unwrap()).collect();
        let value = |[_, value]: &[String; 2]| value.clone();
        match (job["api"].as_str().unwrap(), job["group"].as_str()) {
            ("mapreduce", _) => {
                assert_eq!(unordered(&ours, Clone::clone), unordered(&hadoops, Clone::clone))
            }
            // The old API compares with a group's first key, which shows if ties are not transitive.
            (_, Some("EndWithinOne")) => {
                assert_ne!(unordered(&ours, value), unordered(&hadoops, value))
            }
            // It also hides every key but that first.
            _ => assert_eq!(unordered(&ours, value), unordered(&hadoops, value)),
        }
    }
}

#[test]
fn what_is_unread_of_a_group_is_passed_over() {
    let mut sorter =
        SortBuilder::new().memory(200).sorter(WritableComparator::<StartEndDate>::new());
    for n in 0..90 {
        sorter.push(&StartEndDate { start: n % 3, end: -n }, &()).unwrap();
    }
    let mut groups = sorter.finish().unwrap().groups(StartEndDate::BY_START);
    assert_eq!(key_text(groups.next_group().unwrap().unwrap().key()), "0..-87");
    let mut second = groups.next_group().unwrap().unwrap();
    assert_eq!(key_text(second.next_raw().unwrap().unwrap().0), "1..-88");
    assert_eq!(key_text(groups.next_group().unwrap().unwrap().key()), "2..-89");
    assert!(groups.next_group().unwrap().is_none());
    assert!(groups.next_group().unwrap().is_none());
}
