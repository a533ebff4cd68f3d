//! The figures of docs/performance.md, as Markdown tables. Usage: `scripts/bench [SECTION...]`.
//!
//! Everything in a row is timed in turn, frame by frame, each on a freshly written buffer.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::Instant;

use puddle_vignette::Backend;
use support::allocator::{Counting, usage_of};
use support::*;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const FRAMES: usize = 301;
/// A ratio of two jobs can be off by a tenth for seconds on end, so it is taken several times, on fresh renderers.
const TRIALS: usize = 5;

fn main() {
    let scenes: Vec<Scene> = serde_json::from_str(include_str!("scenes.json")).unwrap();
    let sections: [(&str, Section); 5] = [
        ("peers", peers),
        ("instructions", instructions),
        ("hosts", hosts),
        ("threads", threads),
        ("scaling", scaling),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    for name in &wanted {
        assert!(sections.iter().any(|section| section.0 == name), "no section is named {name}");
    }
    for (name, section) in
        sections.into_iter().filter(|section| wanted.is_empty() || wanted.iter().any(|name| name == section.0))
    {
        println!("\n## {name}\n");
        section(&scenes);
    }
}

type Section = fn(&[Scene]);

/// One way to draw one scene.
struct Job {
    renderer: Renderer,
    frame: Frame,
    size: [usize; 2],
    /// Only its flags, format and alpha count.
    layout: PvTarget,
    /// The vignette is a call of its own.
    then_vignette: bool,
}

impl Job {
    fn new(scene: &Scene) -> Self {
        let (renderer, frame) = (Renderer::new(), Scene { vignette: 0.0, ..scene.clone() }.frame());
        Self { renderer, frame, size: scene.size, layout: PvTarget::default(), then_vignette: scene.vignette > 0.0 }
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn run(&mut self, picture: &mut Picture) {
        let PvTarget { flags, format, alpha, .. } = self.layout;
        let target = PvTarget { flags, format, alpha, ..picture.target() };
        self.frame.raw.time += 1.0 / 60.0;
        if !self.frame.groups.is_empty() {
            self.renderer.puddles(&target, &self.frame);
        }
        if self.then_vignette {
            self.renderer.vignette(&target);
        }
    }
}

/// The unit of cost: every byte read and written once, with the widest vectors there are.
fn pass(picture: &mut Picture) {
    let bytes = picture.pixels.as_flattened_mut();
    fearless_simd::dispatch!(fearless_simd::Level::new(), _ => bytes.iter_mut().for_each(|byte| *byte = !*byte));
}

fn milliseconds(run: impl FnOnce()) -> f64 {
    let start = Instant::now();
    run();
    start.elapsed().as_secs_f64() * 1e3
}

/// A figure for each frame or trial.
#[derive(Clone, Default)]
struct Samples(Vec<f64>);

impl Samples {
    fn percentile(&self, percent: usize) -> f64 {
        let mut values = self.0.clone();
        values.sort_by(f64::total_cmp);
        values[values.len() * percent / 100]
    }

    fn median(&self) -> f64 {
        self.percentile(50)
    }

    /// What a frame takes while nothing else slows any of its cores.
    fn undisturbed(&self) -> f64 {
        self.percentile(5)
    }

    /// Frames are divided by those of the same turn, so that a change in the machine's speed cancels.
    fn over(&self, other: &Self) -> f64 {
        Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours / theirs).collect()).median()
    }
}

/// Milliseconds of a pass over the first job's frame, and of each job. Jobs take turns of a few frames, since a game
/// has one renderer's nebula in its cache, not several.
fn time(mut jobs: Vec<Job>, frames: usize) -> (Samples, Vec<Samples>) {
    let (mut passes, mut times) = (Samples::default(), vec![Samples::default(); jobs.len()]);
    let mut picture = Picture::filled([0, 0], BACKDROP);
    while passes.0.len() < frames {
        for (index, job) in jobs.iter_mut().enumerate() {
            [picture.width, picture.height] = job.size;
            picture.pixels.resize(picture.width * picture.height, BACKDROP);
            job.run(&mut picture);
            for _ in 0..frames.min(10) {
                picture.pixels.fill(BACKDROP);
                times[index].0.push(milliseconds(|| job.run(&mut picture)));
                if index == 0 {
                    picture.pixels.fill(BACKDROP);
                    passes.0.push(milliseconds(|| pass(black_box(&mut picture))));
                }
            }
        }
    }
    (passes, times)
}

fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

fn row(name: &str, values: impl IntoIterator<Item = f64>) {
    let cells: Vec<_> =
        values.into_iter().map(|value| format!("{value:.*}", if value < 10.0 { 2 } else { 1 })).collect();
    println!("| {name} | {} |", cells.join(" | "));
}

fn peers(scenes: &[Scene]) {
    header(&["scene", "ms", "ms a pass", "passes", "tiny-skia, passes", "Chromium, passes"]);
    for (scene, chromium) in scenes.iter().zip(browser::milliseconds(scenes)) {
        let (pass, ours) = time(vec![Job::new(scene)], FRAMES);
        let (_, skia) = time(vec![Job::new(scene).with(|job| job.renderer.set_backend(Backend::TinySkia))], 3);
        let (passes, pass) = (ours[0].over(&pass), pass.median());
        row(&scene.name, [ours[0].median(), pass, passes, skia[0].median() / pass, chromium / pass]);
    }
}

fn instructions(scenes: &[Scene]) {
    let (names, backends): (Vec<_>, Vec<_>) = Backend::instruction_sets().into_iter().unzip();
    header(&[&["scene, in ms"], &names[..], &["a pass"]].concat());
    for scene in scenes {
        let jobs = backends.iter().map(|&backend| Job::new(scene).with(|job| job.renderer.set_backend(backend)));
        let (pass, times) = time(jobs.collect(), FRAMES);
        row(&scene.name, times.iter().chain([&pass]).map(Samples::median));
    }
}

fn hosts(scenes: &[Scene]) {
    let scenes = &scenes[..5];
    let versus = |name: &str, base: &dyn Fn(&mut Job), change: &dyn Fn(&mut Job)| {
        let trial = |scene| {
            let (_, times) = time(vec![Job::new(scene).with(base), Job::new(scene).with(change)], FRAMES / TRIALS);
            times[1].over(&times[0])
        };
        let mut ratios = vec![Samples::default(); scenes.len()];
        for _ in 0..TRIALS {
            ratios.iter_mut().zip(scenes).for_each(|(ratios, scene)| ratios.0.push(trial(scene)));
        }
        row(name, ratios.iter().map(Samples::median));
    };
    header(
        &[&["times the cost of plain RGBA"], &scenes.iter().map(|scene| &*scene.name).collect::<Vec<_>>()[..]].concat(),
    );
    for (name, flags, format, alpha) in [
        ("`LAYER`, `CLEAR`", PV_TARGET_CLEAR, PV_FORMAT_RGBA8, PV_ALPHA_LAYER),
        ("BGRA, `IGNORED`", 0, PV_FORMAT_BGRA8, PV_ALPHA_IGNORED),
        ("bottom-up", PV_TARGET_BOTTOM_UP, PV_FORMAT_RGBA8, PV_ALPHA_PREMULTIPLIED),
        ("`STRAIGHT`", 0, PV_FORMAT_RGBA8, PV_ALPHA_STRAIGHT),
        ("`STRAIGHT`, `CLEAR`", PV_TARGET_CLEAR, PV_FORMAT_RGBA8, PV_ALPHA_STRAIGHT),
    ] {
        versus(name, &|_| {}, &|job| job.layout = PvTarget { flags, format, alpha, ..job.layout });
    }
    versus("dither and merged rims", &|_| {}, &|job| {
        job.renderer.style_vignette(|style| style.flags = PV_VIGNETTE_DITHER);
        job.renderer.style_puddles(|style| style.flags = PV_PUDDLE_MERGE_RIMS);
    });
    versus("fused vignette, against two calls", &|job| job.then_vignette = true, &|job| {
        job.frame.raw.flags = PV_FRAME_VIGNETTE
    });
    // The same circles on the same pixels.
    let at_ratio =
        |ratio: f64| move |job: &mut Job| (job.frame.raw.pixel_ratio, job.frame.raw.zoom) = (ratio, 1.0 / ratio);
    versus("ratio 2", &|_| {}, &at_ratio(2.0));
    versus("ratio 0.5", &|_| {}, &at_ratio(0.5));
    versus("ratio 1.25, against 2", &at_ratio(2.0), &at_ratio(1.25));
    versus("ratio 1.5, against 2", &at_ratio(2.0), &at_ratio(1.5));
}

fn threads(scenes: &[Scene]) {
    header(&["scene", "one thread, ms", "two, ms", "speed-up", "speed-up, undisturbed"]);
    for scene in scenes {
        let jobs = vec![Job::new(scene), Job::new(scene).with(|job| job.renderer.set_threads(2))];
        // It takes longer to find both cores undisturbed at once.
        let (_, times) = time(jobs, 5 * FRAMES);
        let (one, two) = (&times[0], &times[1]);
        row(&scene.name, [one.median(), two.median(), one.over(two), one.undisturbed() / two.undisturbed()]);
    }
}

fn scaling(scenes: &[Scene]) {
    let (exterior, swarm) = (&scenes[1], &scenes[4]);
    let groups = |count: usize| {
        let nudged = |(index, group): (usize, &Group)| {
            let shift = (index / swarm.groups.len()) as f64 * 7.0;
            Group {
                members: group
                    .members
                    .iter()
                    .map(|&(x, y, radius, seed)| (x + shift, y - shift, radius, seed))
                    .collect(),
                id: 0,
            }
        };
        Scene { groups: swarm.groups.iter().cycle().enumerate().map(nudged).take(count).collect(), ..swarm.clone() }
    };
    let scaled = |by: f64| Scene {
        size: [(1920.0 * by) as usize, (1080.0 * by) as usize],
        camera: Camera { zoom: by, ..exterior.camera },
        ..exterior.clone()
    };
    let out_of_view = (0..100_000).map(|id| Group { id, members: vec![(5000.0 + id as f64, 0.0, 50.0, 0)] });

    header(&["case", "ms", "passes", "MiB"]);
    for (name, scene) in [
        ("100 members", groups(50)),
        ("1,000 members", groups(500)),
        ("10,000 members", groups(5000)),
        ("exterior, 320 x 180", scaled(1.0 / 6.0)),
        ("exterior, 607 x 341", scaled(0.1f64.sqrt())),
        ("exterior, 1920 x 1080", scaled(1.0)),
        ("exterior, 6071 x 3415", scaled(10f64.sqrt())),
        ("nothing in view, 320 x 180", Scene { camera: Camera { x: 1e6, ..exterior.camera }, ..scaled(1.0 / 6.0) }),
        ("100,000 groups out of view", Scene { groups: out_of_view.collect(), ..exterior.clone() }),
    ] {
        let (mut job, mut picture) = (Job::new(&scene), Picture::filled(scene.size, BACKDROP));
        let memory = usage_of(|| job.run(&mut picture)).peak_bytes as f64 / f64::from(1 << 20);
        let (pass, times) = time(vec![job], 31);
        row(name, [times[0].median(), times[0].over(&pass), memory]);
    }

    let renderer = Renderer::new();
    let prepare = |_| {
        renderer.dispose();
        milliseconds(|| renderer.prepare())
    };
    let prepare = Samples((0..21).map(prepare).collect()).median();
    let pass = time(vec![Job::new(exterior)], FRAMES).0.median();
    renderer.dispose();
    row(
        "`pv_prepare`, in 1080p passes",
        [prepare, prepare / pass, usage_of(|| renderer.prepare()).peak_bytes as f64 / f64::from(1 << 20)],
    );
}
