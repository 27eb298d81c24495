//! The players, the date, the result and the like, from named values.

use xreversi_core::Color;

use crate::error::Fault;
use crate::format::fields::Field;
use crate::format::fields::role::Role;
use crate::format::lines::side;
use crate::format::sgf::result::parse_result;
use crate::number::finite_number;
use crate::record::notes::{add_paragraph, fill};
use crate::record::verdict::{Ending, Verdict};
use crate::record::{Record, says_something, variant};

pub(crate) fn check_variant(fields: &[Field]) -> Result<(), Fault> {
    fields.iter().try_for_each(|field| match field.role {
        Role::Variant if field.value.contains(char::is_alphabetic) => variant::check(&field.value),
        Role::Text(3) => variant::check_event(&field.value),
        _ => Ok(()),
    })
}

/// Puts the fields into the record, and gives back those that it has no place for.
pub(crate) fn read<'a>(record: &mut Record, mut fields: Vec<&'a Field>) -> Vec<&'a Field> {
    fields.retain(|field| says_something(&field.value));
    // Under `black` and `white`, two numbers that fit the board are discs, and not names.
    let are_discs = discs(record, &fields, Role::Color).is_some();
    let mut taken = [false; 9];
    fields.retain(|field| {
        let at = match field.role {
            Role::Text(at) => at,
            Role::Color(color) if !are_discs => color as usize,
            Role::Komi => return fill(&mut record.komi, finite_number(&field.value)).is_none(),
            Role::Comment => {
                let end = record.end().id();
                add_paragraph(&mut record.tree.notes_mut(end).comment, &field.value);
                return false;
            }
            _ => return true,
        };
        let is_second = std::mem::replace(&mut taken[at], true);
        if !is_second {
            *record.texts()[at] = Some(field.value.clone());
        }
        is_second
    });

    let stated =
        |field: &Field| (field.role == Role::Result).then(|| verdict(record, &field.value))?;
    let by_discs = discs(record, &fields, Role::Discs).filter(|&both| both != [0, 0]);
    let by_discs =
        by_discs.map(|[black, white]| Verdict::black_lead(f64::from(black) - f64::from(white)));
    let said = fields.iter().find_map(|field| stated(field));
    // The discs give the margin of the same winner.
    let says_more = |it: &Verdict| {
        said.is_none_or(|said| {
            said.winner == it.winner && said.margin.is_none() && said.ending == Ending::Played
        })
    };
    let Some(result) = by_discs.filter(says_more).or(said) else { return fields };
    fields.retain(|field| match field.role {
        Role::Discs(_) => by_discs != Some(result),
        _ => stated(field).is_none_or(|it| it.winner != result.winner),
    });
    record.set_result(Some(result));
    fields
}

/// The counts of black and white, if both are given and the board has room for them.
fn discs(record: &Record, fields: &[&Field], role: fn(Color) -> Role) -> Option<[u16; 2]> {
    let count = |color| whole_number(&fields.iter().find(|it| it.role == role(color))?.value);
    let [black, white] = [count(Color::Black)?, count(Color::White)?];
    (usize::from(black) + usize::from(white) <= record.size().squares()).then_some([black, white])
}

/// Reads `8`, or `8.0` as a spreadsheet has it. `007` is no number.
pub(super) fn whole_number(text: &str) -> Option<u16> {
    let digits = text.strip_suffix(".0").unwrap_or(text);
    digits.parse().ok().filter(|number: &u16| number.to_string() == digits)
}

/// Reads `0-1`, `B+4`, `34-30`, `draw`, the winner's colour or name, or `white won by 4 on time`.
/// Programs differ in what a bare number means.
fn verdict(record: &Record, text: &str) -> Option<Verdict> {
    let named = |color: &Color| record.player(*color) == Some(text);
    if let [winner] = Color::ALL.into_iter().filter(named).collect::<Vec<_>>()[..] {
        return Some(Verdict::win(winner, Ending::Played));
    } else if finite_number(text).is_some() {
        return None;
    }
    let lower = text.to_lowercase().replace('_', " ");
    let mut words = lower.split_whitespace();
    let (Some(winner), None | Some("won" | "wins" | "win")) =
        (words.next().and_then(side::named), words.next())
    else {
        return if lower == "tie" { Some(Verdict::black_lead(0.0)) } else { parse_result(text) };
    };
    let mut verdict = Verdict::win(winner, Ending::Played);
    for word in words {
        match word {
            "by" | "on" | "as" => {}
            "resignation" => verdict.ending = Ending::Resignation,
            "time" => verdict.ending = Ending::Time,
            "forfeit" => verdict.ending = Ending::Forfeit,
            "agreed" => verdict.ending = Ending::Agreement,
            margin => verdict.margin = Some(finite_number(margin)?.abs()),
        }
    }
    Some(verdict)
}
