//! What the plugin has logged on this thread, which is where a test's systems run.

use std::cell::RefCell;

thread_local! {
    static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Logbook;

impl log::Log for Logbook {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("bevy_rapier_slide")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            LINES.with_borrow_mut(|lines| lines.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

/// The lines since the last call.
pub fn take() -> Vec<String> {
    if log::set_logger(&Logbook).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    LINES.take()
}
