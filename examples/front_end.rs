//! A whole front end on `xreversi-session`: it reads commands, thinks on another thread, and prints.
//!
//! `cargo run --release --example front_end`, and type a square, `hint`, `undo`, `now` or `new`.
//!
//! The session has the turns, the passes and the computer's pace. A window or a game engine would
//! replace only the reading and the printing.

use std::io::stdin;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use xreversi_ai::Stop;
use xreversi_core::{Color, ParseError};
use xreversi_session::{
    Action, Effect, Event, Job, JobRunner, PlayAction, Report, Session, Settings, Setup,
};

/// Whatever wakes the loop.
enum Input {
    Line(String),
    Closed,
    Report(Report),
}

fn action_of(line: &str) -> Result<Action, ParseError> {
    Ok(match line.trim() {
        "hint" => Action::Hint,
        "undo" => Action::Undo,
        "now" => PlayAction::MoveNow.into(),
        "new" => PlayAction::NewGame.into(),
        "yes" => Action::Answer(true),
        "no" => Action::Answer(false),
        square => Action::Play(square.parse()?),
    })
}

/// Runs a job on a thread of its own, until it ends or is stopped.
fn think(job: Box<Job>, inbox: Sender<Input>) -> Stop {
    let stop = Stop::new();
    let its_own = stop.clone();
    thread::spawn(move || {
        JobRunner::new().run(&job, its_own, |report| _ = inbox.send(Input::Report(report)));
    });
    stop
}

fn announce(event: &Event) {
    match event {
        Event::Played(color, square) => println!("{color} plays {square}"),
        Event::Passed(color) => println!("{color} has no move, and passes"),
        Event::Hint(choice, _) => println!("try {}", choice.best_move()),
        _ => {}
    }
}

fn picture(session: &Session) -> String {
    let position = session.shown().position;
    let [black, white] = Color::ALL.map(|color| position.count(color));
    let prompt = match session.question() {
        Some(_) => "give this game up? yes or no",
        None if session.is_over() => "the game is over",
        None => "your move",
    };
    format!("{}\nblack {black}, white {white}: {prompt}", position.diagram())
}

fn main() {
    let mut settings = Settings::default();
    settings.instant_replay = false;
    let (mut session, began) = (Session::new(Setup::new(1).settings(settings)), Instant::now());

    let (inbox, inputs) = mpsc::channel();
    let keyboard = inbox.clone();
    thread::spawn(move || {
        for line in stdin().lines().map_while(Result::ok) {
            _ = keyboard.send(Input::Line(line));
        }
        _ = keyboard.send(Input::Closed);
    });

    let (mut stop, mut shown, mut has_input) = (Stop::new(), String::new(), true);
    loop {
        // Tell the session the time, and do what it asks.
        let wake = session.advance(began.elapsed());
        for effect in session.take_effects() {
            match effect {
                Effect::Think(job) => stop = think(job, inbox.clone()),
                Effect::Hurry | Effect::Stop => stop.stop(),
                Effect::Announce(event) => announce(&event),
                // A fuller front end also keeps `SaveGame` and `SaveSettings`, and runs `Review`.
                _ => {}
            }
        }

        // Show what it says now.
        if session.awaits_person() || session.is_over() {
            if shown != picture(&session) {
                shown = picture(&session);
                println!("{shown}");
            }
            if !has_input {
                return;
            }
        }

        // Sleep until something happens, or the session is due.
        let patience = wake.map_or(Duration::MAX, |wake| wake.saturating_sub(began.elapsed()));
        match inputs.recv_timeout(patience) {
            Ok(Input::Line(line)) => match action_of(&line).map(|action| session.act(action)) {
                Ok(Ok(())) => {}
                Ok(Err(refusal)) => println!("{refusal}"),
                Err(error) => println!("{error}"),
            },
            Ok(Input::Report(report)) => session.report(report),
            Ok(Input::Closed) | Err(RecvTimeoutError::Disconnected) => has_input = false,
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
