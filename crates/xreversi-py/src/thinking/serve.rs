//! Being the engine of another program.

use pyo3::prelude::*;
use xreversi_ai::Entrant;
use xreversi_protocol::{Protocol, Server};

use crate::plumbing::arguments;
use crate::plumbing::errors::{bad_value, no_move};
use crate::thinking::sides::Side;

/// The body of `serve`.
#[pyfunction]
#[pyo3(name = "_serve")]
pub fn serve(player: &Bound<PyAny>, protocol: &str) -> PyResult<()> {
    let (py, side) = (player.py(), Side::extract(player)?);
    let protocol = match protocol {
        "gtp" => Protocol::Gtp,
        "nboard" => Protocol::Nboard,
        _ => return Err(bad_value("the protocol must be gtp or nboard")),
    };
    let (server, seed) = (
        Server::new(protocol).name(&side.name, env!("CARGO_PKG_VERSION")),
        arguments::seed(py, None)?,
    );
    py.detach(|| Ok(server.serve_stdio(&mut side.seated(None).player(seed).map_err(no_move)?)?))
}
