//! What other programs write. All the samples are made up.

use xreversi_core::{Color, Game, S10};
use xreversi_formats::{Ending, Format, Omission, Reader, Record, Verdict};

use crate::{BEFORE_A_PASS, GGF_START, read, read_one, write};

/// One game between Zoé and Bob, in each format that has names.
fn samples() -> [String; 3] {
    [
        "(;GM[2]FF[4]SZ[8]\nPB[Zoé]PW[Bob]DT[1999]EV[Open]RE[W+4]\n;B[fe];W[df]\n;B[cc])\n".into(),
        format!("1 (;GM[Othello]PB[Zoé]PW[Bob]DT[1999]EV[Open]RE[-4.000]\n{GGF_START}B[F5//]W[d6/]B[c3];)\n"),
        "[Event \"Open\"]\n[Date \"1999\"]\n[Black \"Zoé\"]\n[White \"Bob\"]\n[Result \"30-34\"]\n1. F5 D6\n2. C3\n".into(),
    ]
}

#[test]
fn every_encoding_and_line_end_gives_the_same_record() {
    let mut expected = Record::new("f5d6c3".parse().unwrap());
    [expected.black, expected.white, expected.date, expected.event] =
        ["Zoé", "Bob", "1999", "Open"].map(|text| Some(text.into()));
    expected.set_result(Some(Verdict::black_lead(-4.0)));
    for sample in samples() {
        let layouts = [
            sample.replace('\n', "\r\n"),
            sample.replace('\n', "\r"),
            sample.replace('\n', " \n\n"),
            format!("\u{feff}{sample}"),
            format!("My best game (so far)\n\n{sample}"),
            sample,
        ];
        for text in layouts {
            assert_eq!(read_one(&text), expected, "{text}");
            for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let wide = [0xfeff].into_iter().chain(text.encode_utf16());
                assert_eq!(read_one(wide.flat_map(bytes).collect::<Vec<_>>()), expected);
            }
            let latin_1: Vec<u8> = text.chars().filter_map(|c| u8::try_from(c).ok()).collect();
            assert_eq!(read_one(latin_1), expected);
        }
    }
    assert_eq!(read_one(b"(;GM[2]CA[KOI8-R]PB[\xe1\xce\xd1])").black.unwrap(), "Аня");
}

#[test]
fn joined_files_may_arrive_a_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl std::io::Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    for sample in samples() {
        let sample = sample.replace("C3", "C3 30-34");
        let text = format!("\u{feff}{sample}").replace('\n', "\r\n").repeat(200);
        let records: Vec<_> = Reader::new(Trickle(text.as_bytes())).map(Result::unwrap).collect();
        assert_eq!(records, vec![read_one(sample); 200]);
    }
}

#[test]
fn pasted_games_are_read_by_the_one_entry_point() {
    let expected = "------------------XO------XXX------OXX-----O-------------------- O";
    for text in [
        "F5D6C3D3C4",
        "f5, d6, c3, d3, c4",
        "1. F5 d6 2. C3 d3 3. C4",
        "1. F5 d6\n2. C3 d3\n3. C4",
        "..................xo......xxx......oxx.....o.................... o",
        "8 -------- -------- --*O---- --***--- ---O**-- ---O---- -------- -------- O",
    ] {
        for text in [text.into(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))] {
            assert_eq!(read_one(&text).game().position().to_string(), expected);
            assert_eq!(text.parse::<Record>().unwrap().game().position().to_string(), expected);
        }
    }
    assert_eq!(read("f5pad6"), ["game 1: line 1: move 2 (pass) is not legal: white has a move"]);
    assert_eq!("f5d6\nc3".parse::<Record>().unwrap().game().transcript(), "f5d6c3");
    assert_eq!("".parse::<Record>().unwrap().game(), Game::default());
    assert!("f5\nf5".parse::<Record>().is_err());
}

#[test]
fn obf_scores_are_not_moves() {
    let board = "-X---XX--XO----- O";
    for rest in [";", "; A1:+10; A3:-12; C1:-14;", "; --:-127;", "; +4;", "; a1:+10; % a remark"] {
        assert_eq!(read(format!("% problems\n{board}{rest}\n\n")), [board], "{rest}");
    }
    assert_eq!(read(format!("{board};A1")), [format!("{board} a1")]);
    let (text, omissions) = write(&read_one(format!("{board}; A1:+10;")), Format::Obf);
    assert_eq!((text, omissions), (format!("{board}; A1:+10;\n"), vec![]));
}

#[test]
fn sgf_is_read_in_edaxs_dialect() {
    let edax = "(;FF[4]GM[2]PB[?]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[Void]B[f5];W[d6];)";
    let record = read_one(edax);
    assert_eq!(
        (record.game(), record.result(), record.black),
        ("f5d6".parse().unwrap(), None, None)
    );
}

#[test]
fn sgf_passes_are_read_in_every_spelling() {
    let before = "(;GM[2];B[cd];W[cc];B[ef];W[bd];B[ad];W[ae];B[bb];W[ac]";
    for pass in ["", ";B[]", ";B[PA]", ";B[pa]", ";B[tt]", ";B[@@@@]", ";PL[W]"] {
        assert_eq!(
            read(format!("{before}{pass};W[ca])")),
            [format!("{BEFORE_A_PASS}c1")],
            "{pass}"
        );
    }
    // On a board that has them, these are squares.
    let large = "(;GM[2]SZ[20]AB[na][rt]AW[oa][st][ab]AB[ac];B[pa];W[ad];B[tt])";
    assert!(read(large)[0].ends_with(" X p1a4t20"));
}

#[test]
fn sgf_gives_its_main_line_despite_setup_variations_and_old_names() {
    let record = read_one(
        "( ;GaMe[2]SiZe[4:4]PlayerBlack[a\\]b\\\\\\\nc (;B[aa\\])]AB[bb:cb][bc]AW[cc]PL[W]C[note]
         ;W[aa](;B[ba];W[ca](;B[dc])(;B[aa]))(;B[zz]))",
    );
    assert_eq!(record.game().transcript(), "-----XX--XO----- O a1b1c1d3");
    assert_eq!(record.black.as_deref(), Some("a]b\\c (;B[aa])"));
    assert!(record.to_sgf().contains("(;B[zz])"));
}

#[test]
fn ggf_starts_from_its_board_and_skips_komi_bids() {
    let pair = "2 (;GM[othello]PB[a\\]TY[s8k]KB[b1]KW[a2/-1.00]KM[-0.5]RE[+8.500:r]BO[4 ---- -O*- -*O- ---- O]W[c1];)\
                (;GM[Othello]RE[-127.000]BO[8 ---------------------------O*------*O--------------------------- *];)";
    let records: Vec<_> = Reader::new(pair.as_bytes()).map(Result::unwrap).collect();
    assert_eq!(records[0].game().transcript(), "-----OX--XO----- O c1");
    assert_eq!(records[0].black.as_deref(), Some("a\\"));
    assert_eq!(
        records[0].recorded_result().unwrap().to_string(),
        "black won by 8.5 on resignation"
    );
    assert_eq!((records[1].game(), records[1].result()), (Default::default(), None));
}

#[test]
fn a_pass_at_the_end_of_a_record_is_kept() {
    let record = read_one(format!(
        "(;GM[Othello]{GGF_START}B[C4]W[C3]B[E6]W[B4]B[A4]W[A5]B[B2]W[A3]B[PA];)"
    ));
    assert_eq!(record.game().to_move(), Some(Color::White));
    for format in [Format::Transcript, Format::Ggf, Format::Sgf, Format::Pgn] {
        assert_eq!(read_one(write(&record, format).0), record, "{format}");
    }
}

#[test]
fn pgn_is_read_as_several_sites_write_it() {
    let games = "[Event \"?\"]\n[Result \"1-0\"]\n\n1. c4 c3 2. e6 b4 3. a4\na5 4. b2 a3 5. -- c1 {ouch [!]} 1-0\n\
                 [Event \"no moves\"]\n\n[Event \"x\"][Black \"Ann \"Ace\" Lee\"]\n1.f5! (1. e6 (1. d3)) 1...d6 $2 3. c3 ; c4\n\
                 [Date \"1\"]\n[Date \"2\"]\n[FEN \"4/1pP1/1pP1/4 w - - 0 1\"]\n\n1. a1 1/2-1/2";
    let expected = [&format!("{BEFORE_A_PASS}c1"), "", "f5d6c3", "-----XO--XO----- O a1"];
    assert_eq!(read(games), expected);
    let records: Vec<_> = Reader::new(games.as_bytes()).map(Result::unwrap).collect();
    assert_eq!(
        (&records[0].event, records[0].recorded_result()),
        (&None, Some(Verdict::win(Color::Black, Ending::Played)))
    );
    assert_eq!(records[2].black.as_deref(), Some("Ann \"Ace\" Lee"));
    assert_eq!(records[3].recorded_result(), Some(Verdict::black_lead(0.0)));

    let edaxs_start = "[FEN \"8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\"]\n1. f5";
    assert_eq!(read(edaxs_start), ["f5"]);
    assert_eq!(
        Reader::new(&b"[Event \"\"]\n1. g6"[..])
            .size(S10)
            .next()
            .unwrap()
            .unwrap()
            .game()
            .size()
            .side(),
        10
    );
}

#[test]
fn results_are_written_in_each_formats_own_way() {
    // Black has 13 discs, and white none.
    let mut record = Record::new("c4c5f6d3c2c3c6d2d1".parse().unwrap());
    let spellings = |record: &Record, expected: [&str; 3]| {
        let written = [Format::Sgf, Format::Ggf, Format::Pgn].map(|format| write(record, format));
        for ((text, _), result) in written.iter().zip(expected) {
            assert!(text.contains(result), "{text}");
        }
        written.map(|(_, omissions)| omissions == [Omission::Result])
    };
    assert_eq!(spellings(&record, ["RE[B+13]", "RE[+64.000]", "\"64-0\""]), [false; 3]);
    record.set_result(Some(Verdict::black_lead(-6.0)));
    assert_eq!(spellings(&record, ["RE[W+6]", "RE[-6.000]", "\"29-35\""]), [false; 3]);
    record.set_result(Some(Verdict::win(Color::White, Ending::Time)));
    assert_eq!(spellings(&record, ["RE[W+T]", "RE[-64.000:t]", "\"0-1\""]), [false; 3]);
}

#[test]
fn names_stay_text() {
    let mut record = Record::new("f5".parse().unwrap());
    record.black = Some("]B[aa];)(;GM[1] \"]\\".into());
    record.white = Some("a\u{1b}[2J\n\u{9b}\u{202e}".into());
    for format in [Format::Sgf, Format::Ggf, Format::Pgn] {
        let (text, omissions) = write(&record, format);
        assert!(!text.contains(|c: char| c != '\n' && c.is_control()), "{text}");
        let back = read_one(&text);
        assert!(text.contains("a␛") && back.game() == record.game());
        assert_eq!(omissions == [Omission::Characters], format != Format::Sgf);
        assert_eq!(back.black == record.black, format != Format::Ggf);
    }
}

#[test]
fn a_tag_or_remark_that_looks_like_a_tree_is_not_one() {
    assert_eq!(read("[Event \"Open (;GM[2]\"]\n1. f5"), ["f5"]);
    assert_eq!(read("f5 // lucky (;\nf5d6"), ["f5", "f5d6"]);
}

#[test]
fn letter_case_and_no_break_spaces_change_nothing() {
    for sample in samples() {
        for text in [sample.to_uppercase(), sample.to_lowercase(), sample.replace(' ', "\u{a0}")] {
            assert_eq!(read(&text), ["f5d6c3"], "{text}");
        }
    }
}

#[test]
fn no_kind_of_blank_between_pgn_tags_splits_a_game() {
    let [.., pgn] = samples();
    for blank in ["\u{a0}\n", "\u{2028}", "\u{3000}\n"] {
        assert_eq!(read_one(pgn.replace('\n', blank)), read_one(&pgn), "{blank:?}");
    }
    assert_eq!(read(b"[Event \"a\"]\xa0\n[Black \"b\"]\n1.\xa0f5"), ["f5"]);
}

#[test]
fn a_transcript_may_stand_under_the_tags_of_pgn() {
    assert_eq!(crate::read("[Black \"Ann\"]\n[White \"Bob\"]\nF5d6c3 d3c4 *"), ["f5d6c3d3c4"]);
    crate::refused("[Black \"Ann\"]\nf5d6x", "\"f5d6x\" is not a move");
}
