//! The window and the loop that the demos share.
//!
//! `--script` plays a route with no keyboard and fails unless it is finished. With
//! `--script=PICTURE.png` it also saves the last frame. `--trace` starts with the trace shown.

use macroquad::prelude::*;
use rapier_slide::Phase;

pub const TICK: f32 = 1.0 / 60.0;
pub const FLOOR: Color = Color::from_hex(0x4ade80);
pub const WALL: Color = Color::from_hex(0xfbbf24);
pub const CEILING: Color = Color::from_hex(0xf472b6);
pub const AIR: Color = Color::from_hex(0x7dd3fc);

const SCRIPT_TICKS_PER_FRAME: u32 = 30;
const SCRIPT_TIME_LIMIT: u32 = 60 * 90;

pub trait Demo {
    /// Reads the keyboard, once a frame.
    fn read_keys(&mut self);
    /// Has the script press the keys for one tick. Returns `true` at the end of the route.
    fn follow_script(&mut self) -> bool;
    fn tick(&mut self) -> Result<(), Box<dyn std::error::Error>>;
    /// Draws the world `blend` of the way from the tick before to the last one.
    fn draw(&mut self, blend: f32);
    /// Where the script has got to.
    fn progress(&self) -> String;
}

/// The first argument that is not a flag.
pub fn file_argument() -> Option<String> {
    std::env::args().skip(1).find(|argument| !argument.starts_with("--"))
}

pub fn starts_tracing() -> bool {
    std::env::args().any(|argument| argument == "--trace")
}

pub fn fail(message: impl std::fmt::Display) -> ! {
    eprintln!("{message}");
    std::process::exit(1)
}

pub fn open(title: &str, demo: impl Demo + 'static) {
    let window = Conf {
        window_title: title.into(),
        window_width: 1280,
        window_height: 720,
        sample_count: 4,
        ..Default::default()
    };
    match std::env::args().find_map(|argument| argument.strip_prefix("--script").map(String::from))
    {
        Some(picture) => macroquad::Window::from_config(window, play_script(demo, picture)),
        None => macroquad::Window::from_config(window, play(demo)),
    }
}

async fn play(mut demo: impl Demo) {
    let mut owed = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        demo.read_keys();
        owed += get_frame_time().min(0.1);
        while owed >= TICK {
            demo.tick().unwrap_or_else(|error| fail(error));
            owed -= TICK;
        }
        demo.draw(owed / TICK);
        next_frame().await;
    }
}

async fn play_script(mut demo: impl Demo, picture: String) {
    let mut ticks = 0;
    while ticks < SCRIPT_TIME_LIMIT && !demo.follow_script() {
        demo.tick().unwrap_or_else(|error| fail(error));
        ticks += 1;
        if ticks % SCRIPT_TICKS_PER_FRAME == 0 {
            demo.draw(1.0);
            next_frame().await;
        }
    }
    demo.draw(1.0);
    if let Some(path) = picture.strip_prefix('=') {
        let mut frame = get_screen_data();
        frame.bytes.chunks_exact_mut(4).for_each(|pixel| pixel[3] = u8::MAX);
        frame.export_png(path);
    }
    if ticks == SCRIPT_TIME_LIMIT {
        fail(format!("did not finish the route: {}", demo.progress()));
    }
    println!("finished the route in {ticks} ticks");
}

pub fn axis(negative: [KeyCode; 2], positive: [KeyCode; 2]) -> f32 {
    let held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(is_key_down));
    held(positive) - held(negative)
}

/// The colour of a contact whose unit normal has this upward part.
pub fn side_color(up: f32) -> Color {
    match up {
        0.7.. => FLOOR,
        ..-0.7 => CEILING,
        _ => WALL,
    }
}

/// The colour of a cast in `phase`, or of a contact.
pub fn trace_color(phase: Option<Phase>) -> Color {
    match phase {
        None => GRAY,
        Some(Phase::Carry) => VIOLET,
        Some(Phase::Slide) => BLUE,
        Some(Phase::Recover) => RED,
        Some(Phase::Snap) => LIME,
        Some(_) => ORANGE,
    }
}

/// The controller in use, the floor, wall and ceiling lamps, and the keys.
pub fn draw_panel(uses_rapiers: bool, touches: [bool; 3], keys: &str) {
    set_default_camera();
    let shade = Color::new(0.04, 0.06, 0.1, 0.85);
    draw_rectangle(0.0, 0.0, screen_width(), 40.0, shade);
    draw_rectangle(0.0, screen_height() - 32.0, screen_width(), 32.0, shade);
    let (name, color) =
        if uses_rapiers { ("Rapier's own controller", ORANGE) } else { ("rapier-slide", WHITE) };
    draw_text(name, 16.0, 28.0, 32.0, color);
    for (index, (label, color)) in
        [("floor", FLOOR), ("wall", WALL), ("ceiling", CEILING)].into_iter().enumerate()
    {
        let (x, color) = (
            screen_width() - 380.0 + 120.0 * index as f32,
            if touches[index] { color } else { GRAY },
        );
        draw_circle(x, 20.0, if touches[index] { 8.0 } else { 4.0 }, color);
        draw_text(label, x + 14.0, 27.0, 26.0, color);
    }
    draw_text(
        format!("{keys}   T: trace   Tab: switch controller   R: restart"),
        16.0,
        screen_height() - 10.0,
        22.0,
        LIGHTGRAY,
    );
}
