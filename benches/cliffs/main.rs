//! A game is judged by its worst frame. These are the cases that could be one, at one and ten times their size.

mod cases;

fn main() {
    let criterion = &mut benches::criterion();
    for case in cases::CASES {
        for size in [case.size, 10 * case.size] {
            benches::bench(criterion, (case.name, &size.to_string()), || (case.prepare)(size));
        }
    }
}
