//! The radix sort against our comparison sort, on workloads A and B.

use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use writable_benches::{StartEnd, Visit, Workloads, buffer_of, by_comparing};
use writable_core::{RawComparable, RawComparator, WritableComparator};

fn sort_workload<K: RawComparable>(criterion: &mut Criterion, name: &str, keys: Vec<K>) {
    let buffer = buffer_of(keys);
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(buffer.len() as u64));
    let order = WritableComparator::<K>::new();
    let sorts: [(_, &dyn Fn(&mut _)); 2] = [
        ("radix", &|buffer| sort(buffer, order)),
        ("comparison", &|buffer| sort(buffer, by_comparing(order))),
    ];
    for (method, sort) in sorts {
        group.bench_function(method, |b| {
            b.iter_batched_ref(|| buffer.clone(), sort, BatchSize::PerIteration)
        });
    }
}

fn sort(buffer: &mut writable_io::RecordBuffer, comparator: impl RawComparator) {
    buffer.sort(&comparator);
}

fn sort_workloads(criterion: &mut Criterion) {
    let workloads = Workloads::generate(1);
    sort_workload::<StartEnd>(criterion, "sort A", workloads.records("A"));
    sort_workload::<Visit>(criterion, "sort B", workloads.records("B"));
}

criterion_group!(benches, sort_workloads);
criterion_main!(benches);
