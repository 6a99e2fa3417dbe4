//! One file for each test, which src/soroban/capture/log_reader.cpp reads and describes.

use super::state::Written;
use std::{
    cell::RefCell,
    env,
    fs::File,
    io::Write,
    path::PathBuf,
    sync::atomic::{AtomicU32, Ordering},
};

/// A fuzz test makes calls without end.
const MOST_BYTES_OF_A_TEST: usize = 32 << 20;

#[derive(Clone, Default)]
pub struct Records(Vec<u8>);

impl Records {
    pub fn add(&mut self, tag: u8, fields: &[&[u8]]) {
        self.0.push(tag);
        self.add_length(fields.len());
        for field in fields {
            self.add_length(field.len());
            self.0.extend_from_slice(field);
        }
    }

    pub fn append(&mut self, mut more: Records) {
        self.0.append(&mut more.0);
    }

    fn add_length(&mut self, length: usize) {
        self.0.extend_from_slice(&(length as u32).to_be_bytes());
    }
}

pub struct Log {
    file: File,
    pub state: Written,
    calls_left: u64,
    bytes: usize,
    noted: Vec<u8>,
}

pub fn folder() -> Option<PathBuf> {
    env::var_os("COSTPROF_CAPTURE").map(PathBuf::from)
}

/// A name that no other thread or process gets. Names of one process sort in order of time.
pub fn unique_name() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let count = COUNT.fetch_add(1, Ordering::Relaxed);
    format!("{}-{count:010}", std::process::id())
}

impl Log {
    fn open() -> Option<Self> {
        let mut log = Self {
            file: File::create(folder()?.join(unique_name() + ".calls")).ok()?,
            state: Written::default(),
            calls_left: env::var("COSTPROF_MOST_CALLS").ok()?.parse().ok()?,
            bytes: 0,
            noted: Vec::new(),
        };
        let mut heading = Records::default();
        heading.add(
            b'T',
            &[
                std::thread::current().name().unwrap_or("").as_bytes(),
                env::var("CARGO_PKG_NAME").unwrap_or_default().as_bytes(),
                env::current_exe().ok()?.as_os_str().as_encoded_bytes(),
                env::current_dir().ok()?.as_os_str().as_encoded_bytes(),
            ],
        );
        log.write(&heading);
        Some(log)
    }

    /// Unbuffered, so that a test that aborts leaves its calls.
    pub fn write(&mut self, records: &Records) {
        self.bytes += records.0.len();
        if self.file.write_all(&records.0).is_err() {
            self.calls_left = 0;
        }
    }

    pub fn note_once(&mut self, tag: u8) {
        if !self.noted.contains(&tag) {
            self.noted.push(tag);
            let mut note = Records::default();
            note.add(tag, &[]);
            self.write(&note);
        }
    }

    pub fn takes_call(&mut self) -> bool {
        if self.calls_left == 0 || self.bytes > MOST_BYTES_OF_A_TEST {
            self.note_once(b'O');
            return false;
        }
        self.calls_left -= 1;
        true
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        self.note_once(b'Z');
    }
}

thread_local! {
    // Each test has a thread of its own, under its name.
    static LOG: RefCell<Option<Log>> = RefCell::new(Log::open());
}

/// Does nothing unless the profiler started this test.
pub fn with_log<T>(work: impl FnOnce(&mut Log) -> T) -> Option<T> {
    LOG.try_with(|log| log.try_borrow_mut().ok()?.as_mut().map(work))
        .ok()
        .flatten()
}
