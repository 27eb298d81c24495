//! The jobs of the browser game's session.

use std::cell::RefCell;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use xreversi_ai::Stop;
use xreversi_session::JobRunner;

use crate::TABLE_MEGABYTES;

thread_local! {
    static IS_STOPPED: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Does a job, whose files have been supplied, and asks `is_stopped` as it goes.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(
    job: &str,
    #[wasm_bindgen(unchecked_param_type = "() => boolean")] is_stopped: Function,
    #[wasm_bindgen(unchecked_param_type = "(report: string) => void")] send: &Function,
) -> Result<(), JsError> {
    IS_STOPPED.set(Some(is_stopped));
    let stop = Stop::polling(|| {
        IS_STOPPED.with_borrow(|ask| ask.as_ref()?.call0(&JsValue::NULL).ok()?.as_bool())
            == Some(true)
    });
    let runner = JobRunner::new().table_megabytes(TABLE_MEGABYTES);
    runner.run(&serde_json::from_str(job)?, stop, |report| {
        let report = serde_json::to_string(&report).unwrap_or_default();
        // It only posts a string.
        let _ = send.call1(&JsValue::NULL, &report.into());
    });
    Ok(())
}
