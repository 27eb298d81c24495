//! Taking over the terminal, the loop of events, and giving it back.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event};
use ratatui::crossterm::{cursor, execute, terminal};
use xreversi_formats::Record;
use xreversi_session::Report;

use crate::host::Host;
use crate::paste;
use crate::screen::{Abilities, Screen};

/// On Windows, crossterm gives pasted text as keys.
const HAS_BRACKETED_PASTE: bool = cfg!(unix);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Puts the terminal back as it was, if a full-screen game has it.
///
/// The game does this itself when it ends or panics. This is for a signal handler that is about to
/// exit.
pub fn restore_terminal() {
    if IS_TAKEN.swap(false, SeqCst) {
        // Each step is worth trying even if another fails.
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(io::stdout(), event::DisableMouseCapture);
        let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// The terminal is ours until this is dropped.
struct FullScreen;

impl FullScreen {
    fn new() -> io::Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(io::Error::other("the full-screen game needs a terminal"));
        }
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            // Before the message, which would be lost with the alternate screen.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore_terminal();
                report(panic);
            }));
        });
        IS_TAKEN.store(true, SeqCst);
        let guard = Self;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
        if HAS_BRACKETED_PASTE {
            execute!(io::stdout(), event::EnableBracketedPaste)?;
        }
        Ok(guard)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore_terminal();
    }
}

enum Message {
    Input(io::Result<Event>),
    Report(Report),
    /// A job has ended, perhaps by a panic.
    Done,
}

/// Tells the loop when a job's thread ends, however it does.
struct JobSender(mpsc::Sender<Message>);

impl Drop for JobSender {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Done);
    }
}

/// `unread` holds the events that were taken to see whether they were a paste.
fn read_event(unread: &mut VecDeque<Event>) -> io::Result<Event> {
    if HAS_BRACKETED_PASTE {
        return event::read();
    }
    let within = |time: Duration| event::poll(time)?.then(event::read).transpose();
    loop {
        match unread.pop_front() {
            Some(event) => return Ok(event),
            None => unread.extend(paste::gather(event::read()?, within)?),
        }
    }
}

/// Sleeps until there is input, news of a job, or something due, so that it is idle when idle.
pub(crate) fn run(host: Host) -> io::Result<Record> {
    let _full_screen = FullScreen::new()?;
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let wants_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let abilities = Abilities::of(&std::env::var("TERM").unwrap_or_default(), wants_color);
    let (mut screen, began) = (Screen::new(host, abilities), Instant::now());

    // The reader waits to be asked for each event, so that none is read after the game has ended.
    let ((sender, messages), (ask, asked)) = (mpsc::channel(), mpsc::channel());
    let input = sender.clone();
    thread::Builder::new().spawn(move || {
        let mut unread = VecDeque::new();
        asked.iter().try_for_each(|()| input.send(Message::Input(read_event(&mut unread))).ok())
    })?;
    let _ = ask.send(());

    loop {
        if !IS_TAKEN.load(SeqCst) {
            return Err(io::Error::other("the game was ended by an error"));
        }
        let due = screen.advance(began.elapsed());
        while let Some(job) = screen.host.take_job() {
            let reports = JobSender(sender.clone());
            thread::Builder::new().spawn(move || {
                let reports = reports;
                job.run(|report| drop(reports.0.send(Message::Report(report))));
            })?;
        }
        terminal.draw(|frame| screen.draw(frame))?;

        let first = match due {
            Some(due) => messages.recv_timeout(due.saturating_sub(began.elapsed())),
            None => messages.recv().map_err(RecvTimeoutError::from),
        };
        screen.host.drive(|session| session.set_time(began.elapsed()));
        // A search reports faster than is worth drawing.
        for item in first.into_iter().chain(messages.try_iter()) {
            match item {
                Message::Report(report) => screen.host.drive(|session| session.report(report)),
                Message::Done => {}
                Message::Input(event) => {
                    if screen.handle(event?).is_break() {
                        return Ok(screen.host.into_record());
                    }
                    let _ = ask.send(());
                    // A click is aimed at what was drawn, which this may have changed.
                    break;
                }
            }
        }
    }
}
