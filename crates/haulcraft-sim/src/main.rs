//! The simulator's command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, io, panic, thread};

use clap::Parser;
use haulcraft_sim::{Base, Case, Failure, Mode, Settings, Tally, pinpoint, shrink, simulate};

/// A seed that takes this long is taken to hang.
const PATIENCE: Duration = Duration::from_secs(300);

/// Plays random economies, and checks that nothing is lost, stalls or depends on slicing and saves.
#[derive(Parser)]
struct Arguments {
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Go on to further seeds until this many commands have run; by default, play one seed
    #[arg(long, default_value_t = 1)]
    commands: u64,
    /// Play this many productive bases instead, each of which must finish its orders
    #[arg(long, value_name = "COUNT")]
    bases: Option<u64>,
    /// Start no further seed after this many seconds
    #[arg(long)]
    seconds: Option<u64>,
    /// Long seeds, with the checks of the whole state on a sample of steps
    #[arg(long)]
    long: bool,
    /// What the run is about
    #[arg(long, value_enum, default_value_t)]
    mode: Mode,
    /// Go on after a failure, and list failures without shrinking them
    #[arg(long)]
    keep_going: bool,
    /// Print how often each verb was done and refused
    #[arg(long)]
    verbs: bool,
    /// Where a failure's scenario file goes
    #[arg(long, value_name = "FOLDER", default_value = "target/sim")]
    out: PathBuf,
}

fn main() -> io::Result<ExitCode> {
    let arguments = Arguments::parse();
    if let Some(count) = arguments.bases {
        return play_bases(&arguments, count);
    }
    let settings = if arguments.long { Settings::LONG } else { Settings::QUICK };
    let settings = Settings { mode: arguments.mode, ..settings };
    let (started, watchdog) = (Instant::now(), watchdog());
    let (mut tally, mut seeds, mut failures) = (Tally::default(), 0, 0);
    let in_time = || arguments.seconds.is_none_or(|most| started.elapsed().as_secs() < most);
    while tally.commands() < arguments.commands && in_time() {
        let seed = arguments.seed.wrapping_add(seeds);
        watchdog.send(seed).map_err(io::Error::other)?;
        seeds += 1;
        let (case, Some(failure)) = simulate(seed, settings, &mut tally) else { continue };
        failures += 1;
        println!("seed {seed} failed after {} steps: {failure}", case.steps());
        if !arguments.keep_going {
            let (case, failure) = pinpoint(case, failure, settings.check_every);
            println!("it began at step {}, {}: {failure}", case.steps(), case.last_step());
            report(seed, case, failure, &arguments.out)?;
            break;
        }
    }
    for (verb, [done, refused]) in tally.verbs.iter().filter(|_| arguments.verbs) {
        println!("{verb:16} {done:>10} done {refused:>10} refused");
    }
    let Tally { reloads, comparisons, stores, units, updates, sent: [done, denied], .. } = tally;
    let refused: u64 = tally.verbs.values().map(|[_, refused]| refused).sum();
    let work = match arguments.mode {
        Mode::Host => format!("{stores} loads stored, {units} units crafted"),
        Mode::Updates => format!("{updates} changes of content"),
        Mode::Clients => format!("{done} of the players' commands done, {denied} refused"),
    };
    println!(
        "{seeds} seeds, {failures} failed; {} commands, {refused} refused; {reloads} reloads, \
         {comparisons} full checks; {work}; {:.0} s",
        tally.commands(),
        started.elapsed().as_secs_f64(),
    );
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn play_bases(arguments: &Arguments, count: u64) -> io::Result<ExitCode> {
    let (started, watchdog, mut played, mut failures) = (Instant::now(), watchdog(), 0, 0);
    while played < count && (failures == 0 || arguments.keep_going) {
        let seed = arguments.seed.wrapping_add(played);
        watchdog.send(seed).map_err(io::Error::other)?;
        played += 1;
        let base = Base::new(seed);
        let Err((fit, failure)) = base.check() else { continue };
        failures += 1;
        let path = arguments.out.join(format!("base-{seed}.json"));
        fs::create_dir_all(&arguments.out)?;
        fs::write(&path, base.scenario(fit))?;
        println!("base {seed} failed, {fit:?}: {failure}\n  haulcraft run {}", path.display());
    }
    println!("{played} bases, {failures} failed; {:.0} s", started.elapsed().as_secs_f64());
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Is sent each seed as it starts, and ends the process with the one that hangs.
fn watchdog() -> mpsc::Sender<u64> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut seed = 0;
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(next) => seed = next,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    println!("seed {seed} hangs");
                    std::process::exit(1);
                }
            }
        }
    });
    sender
}

fn report(seed: u64, case: Case, failure: Failure, folder: &Path) -> io::Result<()> {
    // A panic has been shown once, and shrinking repeats it many times.
    panic::set_hook(Box::new(|_| {}));
    let (case, failure) = shrink(case, failure);
    let path = folder.join(format!("seed-{seed}.json"));
    fs::create_dir_all(folder)?;
    fs::write(&path, case.scenario())?;
    println!("shrunk to {} steps: {failure}\n  haulcraft run {}", case.steps(), path.display());
    for (number, content) in (1..).zip(case.updates()) {
        let path = folder.join(format!("seed-{seed}-update-{number}.json"));
        fs::write(&path, content)?;
        println!("  its content changes to {}", path.display());
    }
    if failure.check == "hot reload" {
        let path = folder.join(format!("seed-{seed}-next-content.json"));
        fs::write(&path, case.next_content())?;
        println!("  it is then loaded under {}", path.display());
    }
    for note in case.beyond_scenarios() {
        println!("  the file may play otherwise: unlike a scenario, {note}");
    }
    Ok(())
}
