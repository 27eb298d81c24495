//! Numbers and times as records spell them.

use std::time::Duration;

/// A decimal number, but not `inf` or `NaN`.
pub(crate) fn finite_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// A number with all of its digits, and at least this many after the point.
pub(crate) fn decimal(number: f64, places: usize) -> String {
    // Adding zero turns -0 into 0.
    let (number, padded) = (number + 0.0, format!("{:.places$}", number + 0.0));
    if padded.parse() == Ok(number) { padded } else { number.to_string() }
}

/// Reads `[[hours:]minutes:]seconds`, where the seconds may have a fraction.
pub(crate) fn parse_time(text: &str) -> Option<Duration> {
    let (above, seconds) = text.trim().rsplit_once(':').unwrap_or(("0", text));
    let (hours, minutes) = above.split_once(':').unwrap_or(("0", above));
    let whole = |text: &str| text.parse::<u32>().ok().map(u64::from);
    let above = Duration::from_secs(60 * (60 * whole(hours)? + whole(minutes)?));
    // More could not be written back to the last digit.
    let seconds = finite_number(seconds).filter(|&seconds| seconds < 1e9)?;
    Some(above + Duration::try_from_secs_f64(seconds).ok()?)
        .filter(|it| it.as_secs() < 1_000_000_000)
}

/// Writes seconds, with at least this many places.
pub(crate) fn seconds(time: Duration, places: usize) -> String {
    format!("{}{}", time.as_secs(), fraction(time, places))
}

/// Writes `0:05:00`, or `05:00` if there are no hours and they are not `wanted`.
pub(crate) fn clock_time(time: Duration, wants_hours: bool) -> String {
    let all = time.as_secs();
    let hours = if all >= 3600 || wants_hours { format!("{}:", all / 3600) } else { String::new() };
    format!("{hours}{:02}:{:02}{}", all / 60 % 60, all % 60, fraction(time, 0))
}

fn fraction(time: Duration, places: usize) -> String {
    let digits = format!("{:09}", time.subsec_nanos());
    match digits.trim_end_matches('0').len().max(places) {
        0 => String::new(),
        places => format!(".{}", &digits[..places]),
    }
}
