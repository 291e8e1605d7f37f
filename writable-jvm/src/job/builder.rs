use std::fmt;
use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::process::ExitCode;
use std::sync::Mutex;

use writable_core::{Grouping, Readable, Writable, WritableComparable};

use super::error::{Result, describe};
use super::input::Group;
use super::output::Output;
use super::plan::{Plan, Run, Stage, Types};
use super::{command, task};

/// A map function, and perhaps combine and reduce functions. The map emits keys `K` and values `V`.
///
/// Every key and value type needs a Java class: it is one of Hadoop's own (`String`, `i64`, `()`
/// and so on), derives `Writable`, or names a class that you supply.
///
/// ```no_run
/// use writable_core::{RawComparable, Writable};
/// use writable_jvm::job::Job;
///
/// #[derive(Writable, RawComparable)]
/// #[comparable(order(user, desc(time)), group(BY_USER(user)))]
/// struct Click {
///     user: String,
///     time: i64,
/// }
///
/// fn main() -> std::process::ExitCode {
///     // Each user's latest page.
///     Job::map(|click: &Click, page: &String, out| out.emit(click, page))
///         .group_by(Click::BY_USER)
///         .reduce(|clicks, out| match clicks.next_record()? {
///             Some((click, page)) => out.emit(&click.user, page),
///             None => Ok(()),
///         })
///         .main()
/// }
/// ```
#[must_use = "call `main` to run the job"]
pub struct Job<K, V> {
    plan: Plan,
    map_output: PhantomData<fn(K, V)>,
}

impl<K: Writable, V: Writable> Job<K, V> {
    /// Starts a job whose map function is called for each input record.
    ///
    /// Without [`reduce`](Self::reduce), what it emits is the job's result and is not sorted.
    pub fn map<KeyIn, ValueIn>(
        mut map: impl FnMut(&KeyIn, &ValueIn, &mut Output<K, V>) -> Result + 'static,
    ) -> Self
    where
        KeyIn: for<'de> Readable<'de>,
        ValueIn: for<'de> Readable<'de>,
    {
        let run: Run = Box::new(move |mut input, sender| {
            let mut output = Output::new(sender);
            if input.advance()? {
                let (mut key, mut value) = (input.key()?, input.value()?);
                map(&key, &value, &mut output)?;
                while input.advance()? {
                    input.read_into(&mut key, &mut value)?;
                    map(&key, &value, &mut output)?;
                }
            }
            output.finish()
        });
        let map = Stage { input: Types::of::<KeyIn, ValueIn>(), output: Types::of::<K, V>(), run };
        let plan = Plan { map, combine: None, reduce: None, grouping: None };
        Self { plan, map_output: PhantomData }
    }

    /// Does what the program's arguments ask. Return the result from `main`.
    ///
    /// | Arguments | Action |
    /// |---|---|
    /// | `hadoop-jar JAR --classpath PATH` | builds a jar for `hadoop jar` |
    /// | `spark-jar JAR --classpath PATH` | builds a jar for `spark-submit` |
    /// | `task` | runs one task, as the jar asks it to |
    ///
    /// In a task, whatever the functions print goes to the task's log.
    #[must_use = "return this from `main`"]
    pub fn main(self) -> ExitCode {
        command::main(self.plan)
    }

    /// Runs one task over any two streams, and sends no signs of life. For tests and fuzzing.
    #[doc(hidden)]
    pub fn serve(mut self, mut from_jvm: impl Read, to_jvm: impl Write) -> io::Result<()> {
        let sender = Mutex::new(to_jvm);
        task::greet(&sender)?;
        task::serve(&mut self.plan, &mut from_jvm, &sender)
            .map_err(|error| io::Error::other(describe(&*error)))
    }
}

impl<K, V> Job<K, V>
where
    K: WritableComparable + for<'de> Readable<'de>,
    V: for<'de> Readable<'de>,
{
    /// Partitions and groups by the leading fields of the key, which makes a secondary sort.
    ///
    /// Without it, the whole key decides both.
    pub fn group_by(mut self, grouping: Grouping<K>) -> Self {
        self.plan.grouping = Some(grouping.name());
        self
    }

    /// Shrinks the map's output before the shuffle.
    ///
    /// The engine may apply `combine` to a record any number of times, or never. Its groups have
    /// equal keys whatever [`group_by`](Self::group_by) says, and emitting another key is an error.
    pub fn combine(
        mut self,
        mut combine: impl FnMut(&mut Group<K, V>, &mut Output<K, V>) -> Result + 'static,
    ) -> Self {
        self.plan.combine = Some(Self::for_each_group(move |group, output| {
            output.require_key(group.first_key()?);
            combine(group, output)
        }));
        self
    }

    /// Calls `reduce` for each group of the sorted map output. What it emits is the job's result.
    ///
    /// A job has one shuffle, so a second call replaces the function.
    pub fn reduce<KeyOut: Writable, ValueOut: Writable>(
        mut self,
        reduce: impl FnMut(&mut Group<K, V>, &mut Output<KeyOut, ValueOut>) -> Result + 'static,
    ) -> Self {
        self.plan.reduce = Some(Self::for_each_group(reduce));
        self
    }

    fn for_each_group<KeyOut: Writable, ValueOut: Writable>(
        mut each: impl FnMut(&mut Group<K, V>, &mut Output<KeyOut, ValueOut>) -> Result + 'static,
    ) -> Stage {
        let run: Run = Box::new(move |input, sender| {
            let mut output = Output::new(sender);
            Group::for_each(input, |group| each(group, &mut output))?;
            output.finish()
        });
        Stage { input: Types::of::<K, V>(), output: Types::of::<KeyOut, ValueOut>(), run }
    }
}

impl<K, V> fmt::Debug for Job<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job")
            .field("combines", &self.plan.combine.is_some())
            .field("reduces", &self.plan.reduce.is_some())
            .field("grouping", &self.plan.grouping)
            .finish_non_exhaustive()
    }
}
