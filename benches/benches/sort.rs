//! The radix sort against our comparison sort, on workloads A and B.

use criterion::measurement::WallTime;
use criterion::{
    BatchSize, BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use writable_benches::{StartEnd, Visit, Workloads, buffer_of, by_comparing};
use writable_core::{RawComparable, RawComparator, WritableComparator};
use writable_io::RecordBuffer;

fn sort_workload<K: RawComparable>(criterion: &mut Criterion, name: &str, keys: Vec<K>) {
    let (buffer, order) = (buffer_of(keys), WritableComparator::<K>::new());
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(buffer.len() as u64));
    sort(&mut group, "radix", &buffer, order);
    sort(&mut group, "comparison", &buffer, by_comparing(order));
}

fn sort(
    group: &mut BenchmarkGroup<'_, WallTime>,
    method: &str,
    unsorted: &RecordBuffer,
    order: impl RawComparator,
) {
    group.bench_function(method, |bencher| {
        bencher.iter_batched_ref(
            || unsorted.clone(),
            |buffer| buffer.sort(&order),
            BatchSize::PerIteration,
        )
    });
}

fn sort_workloads(criterion: &mut Criterion) {
    let workloads = Workloads::generate(1);
    sort_workload::<StartEnd>(criterion, "sort A", workloads.records("A"));
    sort_workload::<Visit>(criterion, "sort B", workloads.records("B"));
}

criterion_group!(benches, sort_workloads);
criterion_main!(benches);
