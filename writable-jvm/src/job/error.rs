/// What map, combine and reduce functions return. Any error fails the task, with its message.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub(super) type Error = Box<dyn std::error::Error + Send + Sync>;

/// An error's message, followed by those of its causes.
pub(super) fn describe(error: &(dyn std::error::Error + 'static)) -> String {
    let mut message = String::new();
    for error in std::iter::successors(Some(error), |&error| error.source()) {
        let next = error.to_string();
        // Many errors quote their cause themselves.
        if !message.ends_with(&next) {
            message += if message.is_empty() { "" } else { ": " };
            message += &next;
        }
    }
    message
}
