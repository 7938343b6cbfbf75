//! Against the table's window, on an X server of its own. With the `xcap` feature, under openbox.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::{GAME, User, checks};

const TITLE: &str = "hearthbot table";

/// A process that ends with its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    user: User,
    display: String,
    processes: Vec<Running>,
}

/// Waits a minute at most.
fn until(what: &str, mut is_so: impl FnMut() -> bool) {
    let has_come = (0..600).any(|_| {
        sleep(Duration::from_millis(100));
        is_so()
    });
    assert!(has_come, "waited in vain for {what}");
}

impl Desktop {
    fn start() -> Self {
        let arguments = "-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split(' ');
        let mut server =
            Running(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (user, display) = (User::with_the_game(), format!(":{number}"));
        let mut desktop = Self { user, display, processes: vec![server] };
        if cfg!(feature = "xcap") {
            let manager = Command::new("openbox").env("DISPLAY", &desktop.display).spawn();
            desktop.processes.push(Running(manager.unwrap()));
            until("openbox", || desktop.xdotool("get_desktop"));
        }
        desktop
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.user.command(arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    fn run(&self, arguments: &[&str]) -> String {
        self.user.transcript(&self.command(arguments).output().unwrap())
    }

    fn xdotool(&self, words: &str) -> bool {
        let words = words.split(' ').map(|word| word.replace("TITLE", TITLE));
        Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(words)
            .output()
            .unwrap()
            .status
            .success()
    }

    fn move_table(&self, to: &str) {
        let search = format!("search --onlyvisible --name TITLE windowmove --sync {to}");
        until("the table's window", || self.xdotool(&search));
    }

    /// Opens the table, 800 by 600, away from the corner, and waits for its mulligan.
    fn open_table(&mut self) {
        let logs = format!("{GAME}/Logs");
        let table =
            ["table", "--size", "800x600", "--speed", "20", "--seed", "1", "--log-dir", &logs];
        self.processes.push(Running(self.command(&table).spawn().unwrap()));
        self.move_table("230 110");
        until("the mulligan", || self.run(&["doctor"]).contains("scene mulligan"));
    }

    /// Runs `calibrate`, and answers each request with the next of `answers`, for xdotool.
    fn calibrate(&self, arguments: &[&str], answers: &[&str]) -> String {
        let mut command = self.command(&["calibrate"]);
        let mut child = Running(command.args(arguments).stderr(Stdio::piped()).spawn().unwrap());
        let (mut said, mut answers) = (String::new(), answers.iter());
        for line in BufReader::new(child.0.stderr.take().unwrap()).lines().map(Result::unwrap) {
            if line.starts_with("Show") || line.starts_with("Point at") {
                let (before, key) = answers.next().unwrap().rsplit_once("key ").unwrap();
                assert!(
                    self.xdotool(&format!("sleep 0.5 {before}keydown {key} sleep 0.5 keyup {key}"))
                );
            }
            said += &line;
        }
        assert!(child.0.wait().unwrap().success(), "{said}");
        said
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn calibrate_fits_an_offset_window_and_saves_what_is_pointed_at() {
    let mut desktop = Desktop::start();
    desktop.open_table();
    let said = desktop.calibrate(&[], &["key F7", "key F6", "key F8"]);
    assert!(
        said.contains("scale 1.000 by 1.000") && said.contains("mulligan: recognised"),
        "{said}"
    );
    // A window manager puts its frame where the client area was sent.
    let (_, corner) = said.split_once("800x600 at (").unwrap();
    let (x, y) = corner.split_once(')').unwrap().0.split_once(", ").unwrap();
    let [x, y] = [x, y].map(|number| number.parse::<u32>().unwrap());
    let slack = if cfg!(feature = "xcap") { 40 } else { 0 };
    assert!((230..=230 + slack).contains(&x) && (110..=110 + slack).contains(&y), "{said}");

    let point = format!("mousemove {} {} key F7", x + 400 + 30, y + 480);
    desktop.calibrate(&["--point", "Confirm"], &[&point]);
    let file = |name| desktop.user.path(".config/hearthbot").join(name);
    let saved = fs::read_to_string(file("calibration.toml")).unwrap();
    assert!(saved.ends_with("[mulligan.confirm]\nat = [0.05, 0.8]\n"), "{saved}");
    let drawing = image::open(file("calibration.png")).unwrap().into_rgb8();
    assert_eq!((drawing.dimensions(), drawing[(430, 480)].0), ((800, 600), [0, 255, 255]));
    assert!(file("calibration.mulligan.png").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn doctor_passes_only_a_sound_set_up() {
    let mut desktop = Desktop::start();
    let failures = |desktop: &Desktop| checks(&desktop.run(&["doctor", "--json"]), "fail");
    assert_eq!(failures(&desktop), ["logging", "logs", "window"]);

    desktop.run(&["setup"]);
    desktop.open_table();
    let report = desktop.run(&["doctor", "--json"]);
    assert!(
        report.ends_with("exit status: 0") && checks(&report, "ok").contains(&"pointer".into()),
        "{report}"
    );

    let calibration = desktop.user.path(".config/hearthbot/calibration.toml");
    fs::write(calibration, "pointer.offset = [25, 0]").unwrap();
    assert_eq!(failures(&desktop), ["pointer"]);
    desktop.calibrate(&["--quick"], &[]);
    assert_eq!(failures(&desktop), [""; 0]);

    desktop.move_table("800 110");
    assert_eq!(failures(&desktop), ["capture", "pointer"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn three_games_in_a_row_are_started_through_the_recorded_menus() {
    let desktop = Desktop::start();
    let logs = format!("{GAME}/Logs");
    let open_table = || {
        let mut table = desktop.command(&["table", "--menus", "--log-dir", &logs]);
        table.args("--size 800x600 --speed 8 --seed 2".split(' ')).stdout(Stdio::piped());
        let mut table = Running(table.spawn().unwrap());
        let games = BufReader::new(table.0.stdout.take().unwrap()).lines();
        desktop.move_table("0 0");
        until("the decks", || desktop.run(&["doctor"]).contains("scene practice_decks"));
        (table, games)
    };

    let rehearsal = open_table();
    let mut calibrate = desktop.command(&["calibrate", "--menus"]);
    let mut calibrate = Running(calibrate.stderr(Stdio::piped()).spawn().unwrap());
    let mut said = String::new();
    for line in BufReader::new(calibrate.0.stderr.take().unwrap()).lines().map(Result::unwrap) {
        if line.starts_with("Go to") {
            assert!(desktop.xdotool("sleep 0.5 keydown F7 sleep 0.5 keyup F7"));
        } else if line == "Recording." {
            // A deck, Choose, an opponent and Play.
            for place in ["133 162", "643 493", "646 71", "643 493"] {
                let point =
                    format!("search --onlyvisible --name TITLE mousemove --window %1 {place}");
                let click = format!("{point} sleep 2 mousedown 1 sleep 0.5 mouseup 1");
                assert!(desktop.xdotool(&click));
            }
        }
        said += &line;
    }
    assert!(calibrate.0.wait().unwrap().success() && said.contains("4 clicks led to"), "{said}");
    drop(rehearsal);

    let (_table, games) = open_table();
    let profile = "pace = 'fast'\nnodes = 2000\ngames = 3\ndeck_slot = 5\nopponents = [2, 4]";
    fs::write(desktop.user.path("three.toml"), profile).unwrap();
    let run = desktop.run(&["run", "--profile", "three.toml", "--accept-risk", "--json"]);
    assert!(run.contains(r#""finished":3"#) && run.ends_with("exit status: 0"), "{run}");
    for (game, class) in games.map(Result::unwrap).take(3).zip(["druid", "mage", "druid"]) {
        println!("{game}");
        assert!(game.contains(class) && game.ends_with(" 0 ignored, 0 stray"), "{game}");
    }
}
