//! Telling the day, the month or the year from a date as a record gives it.

use chrono::{DateTime, Datelike, NaiveDate};

/// The orders in which a day is written, with a hyphen for whatever stands between the fields.
const DAYS: [&str; 6] = ["%Y-%m-%d", "%Y-%B-%d", "%d-%B-%Y", "%B-%d-%Y", "%d-%m-%Y", "%m-%d-%Y"];

/// As much of `YYYY-MM-DD` as the text leaves in no doubt. SGF's list of such dates stays a list.
pub(crate) fn iso(text: &str) -> Option<String> {
    if is_iso_list(text) { Some(text.into()) } else { single(text) }
}

/// PGN's `YYYY.MM.DD`, if the text gives at least the month.
pub(crate) fn dotted(text: &str) -> Option<String> {
    let date = single(text).filter(|date| date.contains('-'))?.replace('-', ".");
    Some(if date.len() < "YYYY.MM.DD".len() { date + ".??" } else { date })
}

/// The year, if the text leaves it in no doubt.
pub(crate) fn year(text: &str) -> Option<u16> {
    let bare = text.parse().ok().filter(|year| (1000..10_000).contains(year));
    bare.or_else(|| iso(text)?.get(..4)?.parse().ok())
}

/// The `original` that the `stated` date was made from, unless another program has changed the
/// one and left the other behind.
pub(crate) fn restored(stated: Option<String>, original: Option<String>) -> Option<String> {
    let follows_from = |original: &String| match &stated {
        None => true,
        Some(stated) => {
            single(original).zip(single(stated)).is_some_and(|(all, part)| all.starts_with(&part))
        }
    };
    original.filter(follows_from).or(stated)
}

/// Whether it is like `1996-05-06,07,06-01`, where an item may leave out what has not changed.
fn is_iso_list(text: &str) -> bool {
    let complete = |last: String, item: &str| {
        let has_year = item.split('-').next()?.len() == 4;
        let unchanged = if has_year { 0 } else { last.len().checked_sub(item.len())? };
        let date = format!("{}{item}", &last[..unchanged]);
        single(&date).filter(|plain| *plain == date && item.len() > 1)
    };
    text.split(',').try_fold(String::new(), complete).is_some()
}

fn single(text: &str) -> Option<String> {
    // Numbers, words and question marks. Whatever follows the third, such as a time, is left out.
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic(), *byte == b'?');
    let runs = text.as_bytes().chunk_by(|a, b| kind(a) == kind(b));
    let fields = runs.filter(|run| run[0].is_ascii_alphanumeric() || run[0] == b'?').take(3);
    // PGN has question marks for what is not known, and Edax has zeros.
    let is_known = |field: &&str| !field.chars().all(|c| c == '?' || c == '0');
    let fields: Vec<_> = fields.flat_map(str::from_utf8).take_while(is_known).collect();

    let has_digits = |field: &str, count| field.len() == count && field.parse::<u64>().is_ok();
    let start = |date: String, form: &str| date.chars().take(form.len()).collect();
    match fields[..] {
        [seconds] if has_digits(seconds, 9) || has_digits(seconds, 10) => {
            Some(DateTime::from_timestamp(seconds.parse().ok()?, 0)?.date_naive().to_string())
        }
        [all, ..] if has_digits(all, 8) => day(&[&all[..4], &all[4..6], &all[6..]]),
        [year] if has_digits(year, 4) => Some(start(day(&[year, "1", "1"])?, "YYYY")),
        [year, month] | [month, year] if has_digits(year, 4) => {
            Some(start(day(&[year, month, "1"])?, "YYYY-MM"))
        }
        _ => day(&fields),
    }
}

/// The day, or just its year if the day and the month could be either way round.
fn day(fields: &[&str]) -> Option<String> {
    let text = fields.join("-");
    let readings = DAYS.iter().flat_map(|order| NaiveDate::parse_from_str(&text, order));
    let mut readings = readings.filter(|date| date.year() >= 1000);
    let first = readings.next()?;
    Some(if readings.all(|other| other == first) {
        first.to_string()
    } else {
        first.year().to_string()
    })
}
