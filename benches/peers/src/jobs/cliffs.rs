//! Input that could trip a radix sort.

use fastrand::Rng;
use writable_benches::{StartEnd, Visit, buffer_of, by_comparing};
use writable_core::{RawComparable, WritableComparator};

use super::Report;
use super::sort::ours;
use crate::race::{Session, must};

pub fn run(session: &Session, report: Report<'_>) {
    let dates: Vec<StartEnd> = session.workloads.records("A");
    let visits: Vec<Visit> = session.workloads.records("B");
    orders(session, "A", &dates, report);
    orders(session, "B", &visits, report);

    let mut named = |shape: &str, count: usize, name: &dyn Fn(&mut Rng, &str) -> String| {
        let mut rng = Rng::with_seed(1);
        let renamed = |visit: &Visit| Visit { name: name(&mut rng, &visit.name), ..*visit };
        against_comparing(session, shape, visits[..count].iter().map(renamed), report);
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
    let two_keys = keys.iter().map(|_| &keys[rng.usize(..2)]);
    against_comparing(session, &format!("{workload} sorted"), sorted.iter(), report);
    against_comparing(session, &format!("{workload} reversed"), sorted.iter().rev(), report);
    against_comparing(
        session,
        &format!("{workload} all equal"),
        keys.iter().map(|_| &keys[0]),
        report,
    );
    against_comparing(session, &format!("{workload} with two distinct keys"), two_keys, report);
}

fn against_comparing<K: RawComparable>(
    session: &Session,
    shape: &str,
    keys: impl Iterator<Item = K>,
    report: Report<'_>,
) {
    let job = &format!("No cliff: {shape}");
    if session.wants(job) {
        let (buffer, order) = (&buffer_of(keys), WritableComparator::<K>::new());
        session
            .race(job, buffer.len(), ours(buffer, order, 1))
            .rival("our comparison sort", must(1.0 / 1.2), ours(buffer, by_comparing(order), 1))
            .run(report);
    }
}

/// `vary` makes a new key of the same kind out of one of the workload's.
fn ten_times<K: RawComparable>(
    session: &Session,
    workload: &str,
    keys: &[K],
    report: Report<'_>,
    vary: impl FnMut(&K) -> K,
) {
    let job = &format!("No cliff: ten times {workload}");
    if session.wants(job) {
        let large = &buffer_of(keys.iter().cycle().take(10 * keys.len()).map(vary));
        let (small, order) = (&buffer_of(keys), WritableComparator::<K>::new());
        let mut sort_small = ours(small, order, 1);
        session
            .race(job, large.len(), ours(large, order, 1))
            .rounds(3)
            .rival("the usual size", must(1.0 / 1.5), |clock| {
                sort_small(clock);
                None
            })
            .run(report);
    }
}
