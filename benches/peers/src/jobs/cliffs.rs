//! Input that could trip a radix sort.

use fastrand::Rng;
use writable_benches::{StartEnd, Visit, buffer_of, by_comparing};
use writable_core::{RawComparable, WritableComparator};
use writable_io::RecordBuffer;

use super::Report;
use super::sort::ours;
use crate::clock::Clock;
use crate::race::{Session, must};

/// A sort that takes a few milliseconds needs this many rounds for each side to meet a quiet one.
const ROUNDS_IF_BRIEF: usize = 21;
const ROUNDS: usize = 3;

pub fn run(session: &Session, report: Report<'_>) {
    let dates: Vec<StartEnd> = session.workloads.records("A");
    let visits: Vec<Visit> = session.workloads.records("B");
    orders(session, "A", &dates, report);
    orders(session, "B", &visits, report);

    let mut named = |shape: &str, count: usize, name: &dyn Fn(&mut Rng, &str) -> String| {
        let mut rng = Rng::with_seed(1);
        let renamed = |visit: &Visit| Visit { name: name(&mut rng, &visit.name), ..*visit };
        let rounds = if count < visits.len() { ROUNDS_IF_BRIEF } else { ROUNDS };
        against_comparing(session, shape, rounds, visits[..count].iter().map(renamed), report);
    };
    let (all, few, ten_kb) = (visits.len(), visits.len() / 100, "x".repeat(10_000));
    named("nearly distinct names", all, &|rng, url| format!("{url}/{:x}", rng.u32(..)));
    named("a shared 10 KB prefix", few, &|_, url| format!("{ten_kb}{url}"));
    named("a 10 KB tail", few, &|rng, _| format!("{:x}{ten_kb}", rng.u64(..)));
    named("non-ASCII names of random length", all, &|rng, _| {
        let scripts = ['à'..='ÿ', 'а'..='я', '一'..='龥', '😀'..='🙏'];
        let script = rng.choice(scripts).unwrap();
        (0..rng.usize(..40)).map(|_| rng.char(script.clone())).collect()
    });

    let rng = &mut Rng::with_seed(2);
    ten_times(session, "A", &dates, report, |key| StartEnd {
        start: key.start + rng.i64(0..1 << 30),
        ..*key
    });
    ten_times(session, "B", &visits, report, |key| Visit {
        ts: key.ts + rng.i64(0..1 << 30),
        ..key.clone()
    });
}

fn orders<K: RawComparable + Ord>(
    session: &Session,
    workload: &str,
    keys: &[K],
    report: Report<'_>,
) {
    let mut sorted: Vec<_> = keys.iter().collect();
    sorted.sort();
    let mut rng = Rng::with_seed(3);
    let mut two_keys = keys.iter().map(|_| &keys[rng.usize(..2)]);
    let mut race = |shape: &str, rounds, keys: &mut dyn Iterator<Item = &K>| {
        against_comparing(session, &format!("{workload} {shape}"), rounds, keys, report);
    };
    race("sorted", ROUNDS_IF_BRIEF, &mut sorted.iter().copied());
    race("reversed", ROUNDS_IF_BRIEF, &mut sorted.iter().copied().rev());
    race("all equal", ROUNDS_IF_BRIEF, &mut keys.iter().map(|_| &keys[0]));
    race("with two distinct keys", 7, &mut two_keys);
}

fn against_comparing<K: RawComparable>(
    session: &Session,
    shape: &str,
    rounds: usize,
    keys: impl Iterator<Item = K>,
    report: Report<'_>,
) {
    let job = &format!("No cliff: {shape}");
    if session.wants(job) {
        let (buffer, order) = (&buffer_of(keys), WritableComparator::<K>::new());
        session
            .race(job, buffer.len(), ours(buffer, order, 1))
            .rounds(rounds)
            .rival("our comparison sort", must(1.0 / 1.2), ours(buffer, by_comparing(order), 1))
            .run(report);
    }
}

/// Both sides sort the same keys, so neither has its input in the cache, or a shorter spell in which
/// to be disturbed. `vary` makes a new key of the same kind out of one of the workload's.
fn ten_times<K: RawComparable>(
    session: &Session,
    workload: &str,
    keys: &[K],
    report: Report<'_>,
    vary: impl FnMut(&K) -> K,
) {
    let job = &format!("No cliff: ten times {workload}");
    if session.wants(job) {
        let mut varied = keys.iter().cycle().map(vary);
        let tenths: Vec<_> = (0..10).map(|_| buffer_of(varied.by_ref().take(keys.len()))).collect();
        let mut whole = RecordBuffer::new();
        for (key, value) in tenths.iter().flat_map(RecordBuffer::iter) {
            whole.push_raw(key, value).unwrap();
        }
        let whole = [whole];
        session
            .race(job, 10 * keys.len(), sort_each::<K>(&whole))
            .rounds(7)
            .rival("the same keys in ten sorts", must(1.0 / 1.5), sort_each::<K>(&tenths))
            .run(report);
    }
}

fn sort_each<K: RawComparable>(unsorted: &[RecordBuffer]) -> impl FnMut(&mut Clock) -> Option<i64> {
    move |clock| {
        let (mut buffers, order) = (unsorted.to_vec(), WritableComparator::<K>::new());
        for buffer in &mut buffers {
            clock.time(|| buffer.sort(&order));
        }
        clock.check_once(|| {
            let mut sum = 0;
            for buffer in &buffers {
                let keys = || buffer.iter().map(|(key, _)| key);
                assert!(keys().is_sorted_by(|a, b| order.compare_bytes(a, b).is_le()));
                sum += keys().map(|key| i64::from(crc32fast::hash(key))).sum::<i64>();
            }
            sum
        })
    }
}
