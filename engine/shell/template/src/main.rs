fn main() -> std::process::ExitCode {
    coinop::main([game::cabinet()])
}
