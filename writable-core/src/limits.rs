use crate::error::{Error, Result};

/// Caps on what one value may claim, so that bad input is refused quickly and in small memory.
///
/// ```
/// use writable_core::{DataInput, ErrorKind, Limits, SliceInput};
///
/// let mut input = SliceInput::with_limits(b"\x05hello", Limits::new().max_length(4));
/// assert_eq!(input.read_value::<&str>().unwrap_err().kind(), ErrorKind::LimitExceeded);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) length: u32,
    pub(crate) depth: u32,
    pub(crate) empty_items: u32,
    pub(crate) decompressed: u32,
}

/// One of the [`Limits`]. [`Error::limit`] says which one refused a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::max_length`].
    Length,
    /// [`Limits::max_depth`].
    Depth,
    /// [`Limits::max_empty_items`].
    EmptyItems,
    /// [`Limits::max_decompressed`].
    Decompressed,
}

impl Limit {
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Length => "bytes or items",
            Self::Depth => "levels of nesting",
            Self::EmptyItems => "items that take no bytes",
            Self::Decompressed => "decompressed bytes",
        }
    }
}

impl Limits {
    /// The defaults.
    #[inline]
    pub const fn new() -> Self {
        Self { length: 512 << 20, depth: 256, empty_items: 1 << 16, decompressed: 64 << 20 }
    }

    /// The most bytes in a string, or items in a collection. The default is 2<sup>29</sup>
    /// (512 MiB).
    #[must_use]
    pub const fn max_length(self, length: u32) -> Self {
        Self { length, ..self }
    }

    /// How deeply collections and boxes may nest. The default is 256. Each level takes
    /// [stack](Self::stack_size).
    #[must_use]
    pub const fn max_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// The most collection items that take no bytes, such as `()`, in one value. The default is
    /// 65,536.
    #[must_use]
    pub const fn max_empty_items(self, empty_items: u32) -> Self {
        Self { empty_items, ..self }
    }

    /// The most bytes that the compressed fields of one value may expand to, all together. The
    /// default is 2<sup>26</sup> (64 MiB).
    #[must_use]
    pub const fn max_decompressed(self, decompressed: u32) -> Self {
        Self { decompressed, ..self }
    }

    /// The stack, in bytes, that a thread needs for dynamic values under these limits, in any build.
    /// For the default depth it is Rust's default of 2 MiB.
    pub const fn stack_size(&self) -> usize {
        let depth = if self.depth > 256 { self.depth } else { 256 };
        (depth as usize).saturating_mul(8 << 10)
    }

    /// What one limit is set to.
    pub const fn get(&self, limit: Limit) -> u32 {
        match limit {
            Limit::Length => self.length,
            Limit::Depth => self.depth,
            Limit::EmptyItems => self.empty_items,
            Limit::Decompressed => self.decompressed,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

/// How much of its limits the value being read has used.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub(crate) limits: Limits,
    depth: u32,
    empty_items: u32,
    #[cfg(feature = "compressed")]
    pub(crate) decompressed: u32,
}

impl Budget {
    #[inline]
    pub(crate) const fn new(limits: Limits) -> Self {
        Self {
            limits,
            depth: 0,
            empty_items: 0,
            #[cfg(feature = "compressed")]
            decompressed: 0,
        }
    }

    /// Gives a fresh allowance to a value that is not inside a collection.
    #[inline]
    pub(crate) fn start_value(&mut self) {
        if self.depth == 0 {
            *self = Self::new(self.limits);
        }
    }

    /// For bytes that have been passed under this budget, and must not be counted twice.
    #[inline]
    pub(crate) fn for_rereading(self) -> Self {
        Self { empty_items: 0, ..self }
    }

    /// Turns a length from the wire into one that may be acted on.
    #[inline]
    pub(crate) fn check_length(&self, length: i64) -> Result<usize> {
        match u32::try_from(length) {
            Ok(length) if length <= self.limits.length => Ok(length as usize),
            _ => Err(bad_length(length, self.limits.length)),
        }
    }

    #[inline]
    pub(crate) fn descend(&mut self) -> Result<()> {
        if self.depth >= self.limits.depth {
            return Err(Error::over_limit(Limit::Depth, self.limits.depth));
        }
        self.depth += 1;
        Ok(())
    }

    #[inline]
    pub(crate) fn ascend(&mut self) {
        self.depth -= 1;
    }

    #[inline]
    pub(crate) fn count_empty_item(&mut self) -> Result<()> {
        if self.empty_items >= self.limits.empty_items {
            return Err(Error::over_limit(Limit::EmptyItems, self.limits.empty_items));
        }
        self.empty_items += 1;
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn bad_length(length: i64, limit: u32) -> Error {
    if length < 0 {
        return Error::invalid_data(format_args!("negative length {length}"));
    }
    Error::too_long(length, limit)
}
