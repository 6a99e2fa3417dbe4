//! Messages, stable memory and the standard collections, for a debugger to step through.
use ic_principal::Principal;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::future::Future;
use std::hint::black_box;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

const NO_VALUES: &[u8] = b"DIDL\0\0";

thread_local! {
    static STOCK: Cell<u8> = const { Cell::new(2) };
    static TASK: Cell<Option<Pin<Box<dyn Future<Output = ()>>>>> = const { Cell::new(None) };
}

fn reply() {
    ic0::msg_reply_data_append(NO_VALUES);
    ic0::msg_reply();
}

#[export_name = "canister_update take"]
fn take() {
    let left = STOCK.get();
    if left == 0 {
        ic0::trap(b"sold out");
    }
    STOCK.set(left - 1);
    ic0::stable64_grow(1);
    ic0::stable64_write(&[left], 16 * u64::from(left));
    ic0::debug_print(format!("{left} in stock").as_bytes());
    reply();
}

fn ask(callback: extern "C" fn(usize), more: usize) {
    let mut me = vec![0; ic0::canister_self_size()];
    ic0::canister_self_copy(&mut me, 0);
    unsafe { ic0::call_new(&me, "take", callback, more, refused, 0) };
    ic0::call_perform();
}

/// Takes three, of which the last is refused.
#[export_name = "canister_update order"]
fn order() {
    ask(taken, 2);
}

extern "C" fn taken(more: usize) {
    ask(taken, more - 1);
}

extern "C" fn refused(_: usize) {
    let code = ic0::msg_reject_code();
    black_box(code);
    reply();
}

/// It is ready when it is polled again, which only a callback does.
struct Reply(bool);

impl Future for Reply {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<()> {
        match std::mem::replace(&mut self.0, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        }
    }
}

extern "C" fn poll_task(_: usize) {
    let mut task = TASK.take().expect("a task");
    let polled = task.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    TASK.set(polled.is_pending().then_some(task));
}

async fn take_one() -> u8 {
    ask(poll_task, 0);
    Reply(false).await;
    black_box(1)
}

async fn take_two(kept: u8) {
    let _dropped = black_box(kept + 1);
    let first = take_one().await;
    let second = take_one().await;
    black_box(kept + first + second);
    reply();
}

#[export_name = "canister_update wait"]
fn wait() {
    TASK.set(Some(Box::pin(take_two(3))));
    poll_task(0);
}

#[export_name = "canister_update refuse"]
fn refuse() {
    ic0::msg_reject(b"closed");
}

#[export_name = "canister_update ignore"]
fn ignore() {
    black_box("no reply");
}

#[export_name = "canister_update spin"]
fn spin() {
    let mut turns = 0_u64;
    while black_box(true) {
        turns += 1;
    }
    black_box(turns);
}

/// Rejects with its instruction count, which a twin gets wrong.
#[export_name = "canister_update count"]
fn count() {
    let spent = ic0::performance_counter(0);
    ic0::msg_reject(spent.to_string().as_bytes());
}

#[export_name = "canister_query show"]
fn show() {
    let squares: BTreeMap<u32, u64> = (0..200).map(|n| (n, u64::from(n * n))).collect();
    let sizes = BTreeSet::from(['m', 's']);
    let prices = HashMap::from([("tea".to_string(), 2.5)]);
    let seen = HashSet::from([7_u8]);
    let none = BTreeMap::<u8, u8>::new();
    let mut queue = VecDeque::with_capacity(4);
    queue.push_back(2_i16);
    queue.push_front(-1);
    let shared = Rc::new(RefCell::new(vec![Some(Box::new((1_u8, true)))]));
    let borrowed = shared.borrow();
    let owner = Principal::anonymous();
    black_box((&squares, &sizes, &prices, &seen, &none));
    black_box((&queue, &borrowed, &owner));
    reply();
}
