//! Declares the session's messages to TypeScript, for each module that gives them to the page.

#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const MESSAGE: &str =
    "export interface Message { id: string; args: [string, string | number | Message][] }";
