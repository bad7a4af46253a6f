//! The web player: plays the packed game that its page has fetched, and any that is dropped on it.

fn main() -> std::process::ExitCode {
    cfg_select! {
        target_arch = "wasm32" => { coinop_lua::play_packed(coinop::internal::packed_game_in_page()) }
        _ => {
            eprintln!("error: this is built for a browser, by `cargo xtask web`");
            std::process::ExitCode::FAILURE
        }
    }
}
