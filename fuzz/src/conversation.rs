//! An engine answers any commands in its protocol's form, and the search plays any position.

use std::cell::RefCell;
use std::io::Cursor;

use xreversi_ai::{Greedy, Limits, Search};
use xreversi_protocol::{Protocol, Server};

thread_local! {
    /// Kept, since unpacking its weights takes far longer than a conversation.
    static SEARCH: RefCell<Search> = RefCell::new(Search::new().threads(1).table_megabytes(1));
}

/// What the engine says to `commands`.
pub fn converse(protocol: Protocol, commands: &[u8]) -> String {
    let (server, mut output) =
        (Server::new(protocol).limits(Limits::none().with_nodes(40)), Vec::new());
    let input = Cursor::new(commands.to_vec());
    // The search is slow, so most inputs try only the protocol.
    match commands.len() % 4 {
        0 => SEARCH.with_borrow_mut(|search| server.serve(search, input, &mut output)).unwrap(),
        _ => server.serve(&mut Greedy::new(0), input, &mut output).unwrap(),
    }
    let output = String::from_utf8(output).unwrap();
    assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{output:?}");
    output
}
