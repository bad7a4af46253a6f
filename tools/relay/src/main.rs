//! Prints the URL of a relay on loopback, and runs it until standard input is closed.

fn main() -> std::io::Result<()> {
    let relay = coinop_relay::Relay::start(0);
    println!("http://{}", relay.address());
    std::io::read_to_string(std::io::stdin()).map(drop)
}
