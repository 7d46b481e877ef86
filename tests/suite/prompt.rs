//! The prompt, in a real pseudo-terminal.

use rexpect::session::PtySession;

fn prompt(state: &std::path::Path) -> PtySession {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_permlog"));
    command.env("XDG_STATE_HOME", state).env("TERM", "xterm").env("NO_COLOR", "1");
    let mut terminal = rexpect::session::spawn_command(command, Some(30_000)).unwrap();
    terminal.exp_string("?- ").unwrap();
    terminal
}

fn press(terminal: &mut PtySession, keys: &str, expected: &str) {
    terminal.send(keys).unwrap();
    terminal.flush().unwrap();
    terminal.exp_string(expected).unwrap();
}

#[test]
fn answers_come_on_demand_and_an_interrupt_loses_nothing() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = prompt(state.path());
    press(&mut terminal, "a := (1 2 3), nothing\r", "error");
    terminal.exp_string("?- ").unwrap();
    press(&mut terminal, "a := (1 2 3)\r", "\n");
    terminal.exp_string("?- ").unwrap();
    press(&mut terminal, "between(7, inf, X)\r", "X = 7 ");
    press(&mut terminal, ";", "X = 8 ");
    press(&mut terminal, "\r", "?- ");
    press(&mut terminal, "X is 6 * 7, writeln(X), repeat, fail\r", "42");
    press(&mut terminal, "\x03", "interrupted");
    terminal.exp_string("?- ").unwrap();
    press(&mut terminal, "a^2\r", "(1 3 2)");
    terminal.exp_string("?- ").unwrap();
    terminal.send_control('d').unwrap();
    terminal.exp_eof().unwrap();

    let mut next_time = prompt(state.path());
    press(&mut next_time, "\x1b[A", "a^2");
}

#[test]
fn long_work_shows_its_progress_and_stops_at_ctrl_c() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_permlog"));
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
    command.args(["solve", "cube3", "--optimal", "--no-cache", "--scramble", superflip]).env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    terminal.exp_regex(r"moves.*% \(\d+ s\)").unwrap();
    press(&mut terminal, "\x03", "interrupted");
}
