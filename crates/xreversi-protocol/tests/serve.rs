//! Both protocols, from the engine's side.

use std::io::{self, Cursor, Read};
use std::time::Duration;

use xreversi_ai::{Choice, Greedy, Limits, Player, PlayerError, Search};
use xreversi_core::{BoardSize, Color, Game};
use xreversi_protocol::{Protocol, Server};

const GGF_START: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";
const WHITES_REPLIES: [&str; 3] = ["c1", "d2", "f4"];

fn talk(protocol: Protocol, player: &mut dyn Player, input: &str) -> String {
    let mut output = Vec::new();
    Server::new(protocol).serve(player, Cursor::new(input.to_owned()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

/// The replies to commands that are separated by commas.
fn gtp(commands: &str) -> Vec<String> {
    let output = talk(Protocol::Gtp, &mut Greedy::new(1), &commands.replace(',', "\n"));
    output.split_terminator("\n\n").map(Into::into).collect()
}

fn nboard(commands: &str) -> Vec<String> {
    talk(Protocol::Nboard, &mut Greedy::new(1), commands).lines().map(Into::into).collect()
}

fn plays(moves: &str) -> String {
    ["b", "w"]
        .iter()
        .cycle()
        .zip(moves.split(' '))
        .map(|(color, m)| format!("play {color} {m},"))
        .collect()
}

/// Notes the limits that it is given. It can also wait to be stopped, as a long search would.
#[derive(Default)]
struct Spy {
    waits_for: usize,
    limits: Vec<Limits>,
    times: Vec<Option<Duration>>,
}

impl Player for Spy {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        while self.limits.len() < self.waits_for && !limits.is_stopped() {
            std::thread::yield_now();
        }
        self.limits.push(limits.clone());
        self.times.push(limits.time_for(&game.position()));
        Ok(Greedy::new(0)
            .choose(game, limits)?
            .with_estimated_score(1.5)
            .with_depth(3)
            .with_nodes(40))
    }
}

impl Spy {
    fn milliseconds(&self) -> Vec<Option<u128>> {
        self.times.iter().map(|time| time.as_ref().map(Duration::as_millis)).collect()
    }
}

#[test]
fn gtp_greets_as_quarry_expects() {
    let replies = gtp(
        "protocol_version,7 name # who?,,\tlist_games\r,set_game Othello,set_game Go,known_command undo,known_command x",
    );
    assert_eq!(
        replies,
        ["= 2", "=7 XReversi", "= Othello", "=", "? unsupported game", "= true", "= false"]
    );
    for command in gtp("list_commands")[0][2..].lines() {
        assert_ne!(gtp(command), ["? unknown command"]);
    }
    assert_eq!(gtp("quit,name"), ["="]);
}

#[test]
fn gtp_refuses_with_the_usual_words_and_keeps_its_board() {
    let replies = gtp(
        "play b f5,showboard,dance,3 play w,play w z,play w a1,play b f4,play w pass,boardsize 9,boardsize x,komi nan,final_score,showboard",
    );
    let refusals = [
        "? unknown command",
        "?3 syntax error",
        "? syntax error",
        "? illegal move",
        "? illegal move",
        "? illegal move",
        "? unacceptable size",
        "? syntax error",
        "? syntax error",
        "? cannot score",
    ];
    assert_eq!((&replies[2..12], &replies[12]), (&refusals.map(String::from)[..], &replies[1]));
    assert!(gtp(&format!("{},name", "x".repeat(3 << 20))).ends_with(&["= XReversi".into()]));
}

#[test]
fn gtp_takes_a_pass_written_or_left_out() {
    let stuck = plays("c4 c3 e6 b4 a4 a5 b2 a3");
    for pass in ["", "play black pass,", "genmove black,"] {
        assert_eq!(gtp(&format!("{stuck}{pass}play white C1")).last().unwrap(), "=");
        assert!(
            WHITES_REPLIES
                .contains(&&gtp(&format!("{stuck}{pass}genmove WHITE")).last().unwrap()[2..])
        );
    }
    let replies =
        gtp(&format!("{stuck}showboard,reg_genmove b,genmove b,undo,play w c1,undo,showboard"));
    assert_eq!(
        (&replies[9..11], &replies[14]),
        (&["= pass", "= pass"].map(String::from)[..], &replies[8])
    );
    assert_eq!(gtp("genmove w,undo"), ["= pass", "? cannot undo"]);
}

#[test]
fn gtp_plays_to_a_score_on_every_size() {
    for size in BoardSize::all() {
        let replies = gtp(&format!(
            "boardsize {},{}final_score",
            size.side(),
            "genmove b,genmove w,".repeat(size.squares())
        ));
        let moves: String = replies[1..replies.len() - 1]
            .iter()
            .map(|reply| &reply[2..])
            .filter(|m| *m != "pass")
            .collect();
        assert!(Game::from_transcript(&moves, size).unwrap().outcome().is_some());
        assert!(replies.last().unwrap().starts_with("= "));
    }
    let wipe_out = plays("c4 c5 f6 d3 c2 c3 c6 d2 d1 pass pass");
    assert!(
        gtp(&format!("{wipe_out}final_score,komi 64.5,final_score"))
            .ends_with(&["=", "= B+64", "=", "= W+0.5"].map(String::from))
    );
}

#[test]
fn gtp_shares_out_its_clock() {
    let mut spy = Spy::default();
    let commands = "reg_genmove b\ntime_settings 300 0 0\nreg_genmove b\ntime_left b 3 0\nreg_genmove b\n\
                    time_settings 0 10 5\nreg_genmove b\ntime_left b 8 2\nreg_genmove b\ntime_settings 0 1 0\nreg_genmove b";
    talk(Protocol::Gtp, &mut spy, commands);
    assert_eq!(spy.milliseconds(), [None, Some(8975), Some(50), Some(1777), Some(3330), None]);
}

/// Quarry rounds what is left to whole seconds, and its clock runs a little longer than ours.
#[test]
fn gtp_never_loses_on_quarrys_clock() {
    const DELAY: f64 = 0.02;
    for (main, period, moves) in [(1, 0, 0), (2, 0, 0), (60, 0, 0), (0, 1, 1), (0, 2, 3), (0, 5, 9)]
    {
        let (mut game, mut left) = (Game::default(), f64::from(main + period));
        let (mut history, mut to_play) = (String::new(), moves);
        while let Some(color) = game.to_move() {
            if color == Color::Black {
                let mut spy = Spy::default();
                let clock = format!(
                    "time_settings {main} {period} {moves}\ntime_left b {} {to_play}",
                    left.round()
                );
                talk(Protocol::Gtp, &mut spy, &format!("{history}{clock}\ngenmove b"));
                left -= spy.times[0].unwrap().as_secs_f64() + DELAY;
                assert!(left > 0.0, "{clock}");
                match to_play {
                    0 => {}
                    1 => (left, to_play) = (period.into(), moves),
                    _ => to_play -= 1,
                }
            }
            let m = Greedy::new(1).choose(&game, &Limits::none()).unwrap().best_move();
            game.play(m).unwrap();
            history += &format!("play {color} {m}\n");
        }
    }
}

#[test]
fn an_interruption_does_not_wait_behind_queued_commands() {
    for (protocol, search, queued, interruption) in [
        (Protocol::Gtp, "genmove b", "name\n", "# interrupt"),
        (Protocol::Nboard, "go", "learn\n", "ping 1"),
    ] {
        let mut spy = Spy { waits_for: 1, ..Spy::default() };
        let output =
            talk(protocol, &mut spy, &format!("{search}\n{}{interruption}", queued.repeat(10_000)));
        assert!(spy.limits[0].is_stopped() && output.lines().count() > 10_000);
    }
}

#[test]
fn a_script_longer_than_the_queue_is_answered_in_full() {
    let script = format!("name #{}\n", "x".repeat(1 << 19)).repeat(40);
    assert_eq!(talk(Protocol::Gtp, &mut Greedy::new(1), &script), "= XReversi\n\n".repeat(40));
}

#[test]
fn a_search_stops_when_its_lines_cannot_be_written() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let (mut search, commands) = (
        Search::new().threads(1),
        "set game (;GM[Othello]TI[9999:00:00]".to_owned() + GGF_START + ";)\ngo",
    );
    let served = Server::new(Protocol::Nboard).serve(&mut search, Cursor::new(commands), writer);
    assert_eq!(served.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
}

/// The replies to `gogui-rules_*` commands, after `commands`.
fn rules<const N: usize>(commands: &str, names: [&str; N]) -> [String; N] {
    names.map(|name| gtp(&format!("{commands}gogui-rules_{name}")).pop().unwrap())
}

#[test]
fn gogui_is_told_the_rules() {
    assert_eq!(
        rules(
            "boardsize 4,play b b1,",
            [
                "game_id",
                "board_size",
                "board",
                "legal_moves",
                "side_to_move",
                "captured_count",
                "board_gfx",
                "final_result"
            ]
        ),
        [
            "= Othello",
            "= 4",
            "= . . . .\n. X O .\n. X X .\n. X . .",
            "= A1 C1 A3",
            "= white",
            "= 1 0",
            "= CIRCLE A1 C1 A3\nTEXT Black 4, White 1",
            "= The game is not over."
        ]
    );
    let stuck = plays("c4 c3 e6 b4 a4 a5 b2 a3");
    assert_eq!(rules(&stuck, ["legal_moves", "side_to_move"]), ["= pass", "= black"]);
    let over = plays("c4 c5 f6 d3 c2 c3 c6 d2 d1");
    assert_eq!(rules(&over, ["legal_moves", "final_result"]), ["=", "= black wins 13-0"]);
    assert_eq!(rules("boardsize 26,", ["legal_moves"]), ["? GoGui has no board larger than 25x25"]);
    assert_eq!(
        gtp("known_command gogui-rules_board,gogui-rules_board x"),
        ["= true", "? syntax error"]
    );
}

#[test]
fn only_gogui_goes_without_column_i() {
    // Our columns h to j are its H, J and K.
    assert_eq!(rules("boardsize 16,", ["legal_moves"]), ["= H7 G8 K9 J10"]);
    let after = |start: &str, m: &str| {
        let mut replies = gtp(&format!("{start}boardsize 18,play b {m},genmove w,showboard"));
        (replies.pop().unwrap(), replies.pop().unwrap())
    };
    let (plain, gogui) = (after("gogui-interrupt,", "k10"), after("gogui-rules_game_id,", "L10"));
    assert_eq!(plain.0, gogui.0);
    assert_eq!(gogui.1, plain.1.replace('k', "l").replace('i', "j"));
    assert_ne!(gogui.1, plain.1);
}

#[test]
fn gtp_is_interrupted_but_not_by_the_end_of_input() {
    let mut spy = Spy { waits_for: 1, ..Spy::default() };
    let output = talk(Protocol::Gtp, &mut spy, "genmove b\n# interrupt\ngenmove w\nquit\n");
    assert_eq!((output.matches('=').count(), spy.limits[1].is_stopped()), (3, false));
}

#[test]
fn nboard_keeps_a_pass_at_the_end_of_a_game() {
    let game = |end: &str| {
        format!(
            "set game (;GM[Othello]TY[8]{GGF_START}B[C4]W[C3]B[E6]W[B4]B[A4]W[A5]B[B2]W[A3]{end};)\n"
        )
    };
    assert_eq!(nboard(&(game("") + "go")), ["=== PA"]);
    for commands in [game("B[PA]"), game("") + "move PA/0/1\n"] {
        assert!(WHITES_REPLIES.contains(&&*nboard(&(commands + "go"))[0][4..].to_lowercase()));
    }
    assert_eq!(nboard(&(game("") + "move C1\nping 1")), ["pong 1"]);
}

#[test]
fn nboard_hints_and_does_not_play_its_own_move() {
    let replies = nboard(
        "nboard 2\nset depth 4\nset contempt 0\nmove F5\nmove d6//1\nmove C3\ngo\ngo\nhint 2\nlearn\nquit\nping 1",
    );
    assert_eq!(replies[..4], ["set myname XReversi", "=== G5", "=== G5", "search G5 2.00 0 0"]);
    assert_eq!(replies[5..], ["learned"]);
}

#[test]
fn nboard_reports_errors_and_never_answers_for_the_wrong_game() {
    let replies = nboard("move A1\nset game (;GM[Othello];)\ngo\nping 1");
    assert_eq!(replies[0], "status error: move 1 (a1) is not legal: it flips no white disc");
    assert!(
        replies[1].contains("no BO")
            && replies[2].starts_with("status error")
            && replies[3] == "pong 1"
    );
}

#[test]
fn a_ping_stops_the_searches_before_it_and_no_other() {
    let mut spy = Spy { waits_for: 2, ..Spy::default() };
    let output = talk(Protocol::Nboard, &mut spy, "go\nset depth 9\nhint 1\nmove F5\nping 4\ngo\n");
    let kinds: Vec<_> = output.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(kinds, ["nodestats", "===", "set", "search", "pong", "nodestats", "==="]);
    assert!(output.contains("/1.50/"));
    assert_eq!((spy.limits[2].is_stopped(), spy.limits[2].depth()), (false, Some(9)));
}

#[test]
fn nboard_follows_the_clocks_of_the_game() {
    let mut spy = Spy::default();
    let game =
        |clocks: &str| format!("set game (;GM[Othello]{clocks}{GGF_START}B[F5//30]W[D6];)\ngo\n");
    let commands = [
        game("TI[0]"),
        game("TI[1:00//2:00]"),
        game("TB[1:00/1]TW[5:00]"),
        "move C3//500\nmove D3\ngo".into(),
    ];
    talk(Protocol::Nboard, &mut spy, &commands.concat());
    assert_eq!(spy.milliseconds(), [None, Some(929), Some(1860), Some(900)]);
}

#[test]
fn nboard_gets_lines_as_the_search_deepens_and_exact_endings() {
    let talk = |commands: &str| talk(Protocol::Nboard, &mut Search::new().threads(1), commands);
    let output = talk("set depth 4\nmove F5\ngo");
    let lines: Vec<Vec<_>> = output.lines().map(|line| line.split(' ').collect()).collect();
    let searches: Vec<_> = lines.iter().filter(|words| words[0] == "search").collect();
    let last = searches.last().unwrap();
    assert_eq!((searches[0][4], last[4]), ("1", "4"));
    assert!(last[1].len() > 4 && lines.last().unwrap()[1].starts_with(&last[1][..2]));

    let board = "OOO*--*-OO*O**--OOO***--O****O**O*-OO**OOOOOO*O-OOO*OOO*--****O-";
    let game = format!("set depth 6\nset game (;GM[Othello]TY[8]BO[8 {board} *];)\n");
    let hints = talk(&format!("{game}hint 2"));
    let [.., best, second] = hints.lines().collect::<Vec<_>>()[..] else { panic!("{hints}") };
    assert!(best.starts_with("search C5-") && best.ends_with(" -6.00 0 100%"), "{hints}");
    assert!(second.starts_with("search H8") && second.ends_with(" -18.00 0 100%"), "{hints}");
    assert!(
        talk(&format!("{game}move H8\nanalyze")).ends_with("analysis 1 18.00\nanalysis 0 -6.00\n")
    );
}

#[test]
fn an_engine_can_have_a_name_of_its_own() {
    for (protocol, input, expected) in [
        (Protocol::Gtp, "name\nversion", "= My bot\n\n= 2.1\n\n"),
        (Protocol::Nboard, "set depth 2", "set myname My bot\n"),
    ] {
        let (server, mut output) = (Server::new(protocol).name("My\nbot", "2.1"), Vec::new());
        server.serve(&mut Greedy::new(1), input.as_bytes(), &mut output).unwrap();
        assert_eq!(output, expected.as_bytes());
    }
}

#[test]
fn commands_may_be_in_any_case() {
    let commands =
        format!("set depth 2\nset game (;GM[Othello]{GGF_START}B[f5];)\ngo\nping 1\nquit\ngo");
    assert_eq!(nboard(&commands).len(), 3);
    assert_eq!(nboard(&commands.to_uppercase()), nboard(&commands));
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_next_is_answered() {
    let refusal = "the line is longer than the limit of 1 MiB";
    let padded = |bytes: usize| format!("name{}", " ".repeat(bytes - 4));
    let replies = gtp(&format!("{},{},name", padded(1 << 20), padded((1 << 20) + 1)));
    assert_eq!(replies, ["= XReversi", &format!("? {refusal}"), "= XReversi"]);
    let replies = nboard(&format!("set game {}\ngo\nping 1", padded(3 << 20)));
    assert_eq!((&replies[0], &*replies[2]), (&format!("status error: {refusal}"), "pong 1"));
    assert!(replies[1].contains("there is no game"));
}

#[test]
fn an_endless_line_is_refused_before_its_end() {
    struct Unfinished;
    impl Read for Unfinished {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the end was waited for"))
        }
    }
    let (input, mut output) = (io::repeat(b'a').take(2 << 20).chain(Unfinished), Vec::new());
    assert!(Server::new(Protocol::Gtp).serve(&mut Greedy::new(1), input, &mut output).is_err());
    assert!(output.starts_with(b"? the line is longer"));
}

#[test]
fn nboard_names_a_wrong_encoding_or_line_end() {
    assert_eq!(nboard("g\0o\0\n"), ["status error: commands must be in UTF-8, not UTF-16"]);
    assert_eq!(nboard("nboard 2\rgo\r"), ["status error: a line must end in a line feed"]);
}
