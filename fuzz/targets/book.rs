//! Opening books, ours and Edax's.

#![no_main]

use xreversi_ai::{Book, BookBuilder, Limits};
use xreversi_core::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let book = match Book::read(bytes) {
        Ok(book) => book,
        Err(error) => return xreversi_fuzz::check_message(error),
    };
    // No mutation gets past our checksum, but whatever Edax's format held does, once it is ours.
    let mut ours = Vec::new();
    book.write(&mut ours).unwrap();
    let (ours, start) = (Book::read(&ours[..]).unwrap(), Position::new(book.size()));
    assert_eq!((ours.len(), ours.moves(start)), (book.len(), book.moves(start)));
    for choice in ours.moves(start) {
        choice.line().iter().fold(start, |at, &m| at.after(m).unwrap());
    }
    let mut exported = Vec::new();
    if ours.write_edax(&mut exported).is_ok() {
        Book::read(&exported[..]).unwrap();
    }
    let mut builder = BookBuilder::new(&ours, start).unwrap().threads(1);
    builder.grow(ours.len() + 1, &Limits::none().with_depth(1));
    builder.book().unwrap();
});
