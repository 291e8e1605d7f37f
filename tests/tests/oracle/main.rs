//! The Java programs that the other tests trust agree with the committed data.

mod live;
