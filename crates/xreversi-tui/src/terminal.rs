//! Taking over the terminal, the loop of events, and giving it back.

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event};
use ratatui::crossterm::{cursor, execute, terminal};
use xreversi_formats::Record;

use crate::screen::Screen;
use crate::table::{Report, Table};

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

struct Taken;

impl Taken {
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
        let taken = Self;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
        // Old Windows consoles do without.
        let _ = execute!(io::stdout(), event::EnableBracketedPaste);
        Ok(taken)
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        restore_terminal();
    }
}

enum News {
    Input(io::Result<Event>),
    Thinking(Report),
    /// A job has ended, perhaps by a panic.
    Done,
}

/// Tells the loop when a job's thread ends, however it does.
struct Courier(mpsc::Sender<News>);

impl Drop for Courier {
    fn drop(&mut self) {
        let _ = self.0.send(News::Done);
    }
}

/// Sleeps until there is input, news of a job, or something due, so that it is idle when idle.
pub(crate) fn run(table: Table) -> io::Result<Record> {
    let _taken = Taken::new()?;
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let has_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && !std::env::var("TERM")
            .is_ok_and(|name| name.starts_with("vt") || name.ends_with("-mono"));
    let (mut screen, began) = (Screen::new(table, has_color), Instant::now());

    // The reader waits to be asked for each event, so that none is read after the game has ended.
    let ((sender, news), (ask, asked)) = (mpsc::channel(), mpsc::channel());
    let input = sender.clone();
    thread::Builder::new().spawn(move || {
        asked.iter().try_for_each(|()| input.send(News::Input(event::read())).ok())
    })?;
    let _ = ask.send(());

    loop {
        if !IS_TAKEN.load(SeqCst) {
            return Err(io::Error::other("the game was ended by an error"));
        }
        let due = screen.advance(began.elapsed());
        if let Some(job) = screen.table.take_job() {
            let courier = Courier(sender.clone());
            thread::Builder::new().spawn(move || {
                let courier = courier;
                job.run(|report| drop(courier.0.send(News::Thinking(report))));
            })?;
        }
        terminal.draw(|frame| screen.draw(frame))?;

        let first = match due {
            Some(due) => news.recv_timeout(due.saturating_sub(began.elapsed())),
            None => news.recv().map_err(RecvTimeoutError::from),
        };
        screen.table.set_time(began.elapsed());
        // A search reports faster than is worth drawing.
        for item in first.into_iter().chain(news.try_iter()) {
            match item {
                News::Thinking(report) => screen.table.hear(report),
                News::Done => {}
                News::Input(event) => {
                    if screen.handle(event?).is_break() {
                        return Ok(screen.table.into_record());
                    }
                    let _ = ask.send(());
                    // A click is aimed at what was drawn, which this may have changed.
                    break;
                }
            }
        }
    }
}
