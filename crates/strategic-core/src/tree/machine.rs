//! A program as data, and the machine that runs it one step at a time.
//!
//! A [`Task`] is a subtree together with its continuation: the steps that follow each of its
//! results. `and_then` (a *graft*) only pushes onto that continuation, so each step takes constant
//! time and stack however the calls were nested. A task hides its subtree's result type, which lets
//! one loop run all tasks.

use std::sync::{Arc, Mutex, PoisonError};

use crate::Error;
use crate::stack::Link;

/// A computation in which two players, **S** and **P**, make choices. It stands for all of S's
/// *strategies*, each with all the *plays* that P can make against it.
///
/// For example, `choose([1, 2]) * respond([3, 4])` stands for
/// `[[(1, 3), (1, 4)], [(2, 3), (2, 4)]]`. As in Haskell's `ListT []`, there is one inner list for
/// each strategy, and it holds the result `T` of each play. [`choose`](super::choose) lets S pick, [`respond`](super::respond)
/// lets P pick, and [`and_then`](Self::and_then) continues from each result.
///
/// A program is lazy: nothing runs until you call a *fold*, such as [`count`](Self::count) or
/// [`strategies`](Self::strategies). Closures must be pure, because a fold may call them any number
/// of times, or not at all. Cloning is cheap, and a subtree that is cloned into several places is
/// evaluated once.
///
/// # Type parameters
/// - `'a` is the lifetime of whatever the program's closures borrow. In a function's return type,
///   write `'static` if they borrow nothing. In a `let`, leave it out.
/// - `L` is the type of [`log`](super::log) entries. If a program never logs, the compiler cannot infer `L`.
///   Write `let game: Strategic<_> = …`, which picks the default, `()`.
#[must_use = "a program does nothing until it is folded"]
pub struct Strategic<'a, T, L = ()>(pub(super) Link<Arc<Node<'a, T, L>>>);

/// Who picks at a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Picker {
    S,
    P,
}

pub(super) type Thunk<'a, T, L> = Box<dyn Fn() -> Strategic<'a, T, L> + Send + Sync + 'a>;

pub(super) enum Node<'a, T, L> {
    Pure(T),
    Branch(Picker, Vec<Strategic<'a, T, L>>),
    Log(L, Strategic<'a, T, L>),
    Graft(Box<dyn Graft<'a, T, L> + 'a>),
    /// Thunks with the same identity yield the same tree.
    Defer(Option<Identity>, Thunk<'a, T, L>),
    Viable(Strategic<'a, T, L>),
    Stop(Error),
}

impl<'a, T, L> Node<'a, T, L> {
    pub(super) fn into_tree(self) -> Strategic<'a, T, L> {
        Strategic(Link::new(Arc::new(self)))
    }
}

/// Identifies a subtree by an address. It is valid for as long as a task with that subtree is kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Identity(usize, usize);

impl Identity {
    /// Subtree number `number` of `owner`.
    pub(super) fn within<X: ?Sized>(owner: &Arc<X>, number: usize) -> Self {
        Self(Arc::as_ptr(owner).addr(), number)
    }
}

/// The identities of a task's subtree and of its continuation. Tasks with the same signature unfold
/// to the same tree.
pub(super) type Signature = (Identity, usize);

pub(super) type Task<'a, L> = Box<dyn Run<'a, L> + 'a>;

pub(super) trait Run<'a, L>: Send + Sync {
    /// `Some` if another path may reach the same task.
    fn signature(&self) -> Option<Signature>;
    fn step(&self) -> Step<'a, L>;
}

pub(super) enum Step<'a, L> {
    /// A play has ended, and its result is in the [`Outlet`].
    Leaf,
    Branch(Picker, Vec<Task<'a, L>>),
    Log(L, Task<'a, L>),
    Viable(Task<'a, L>),
    Continue(Task<'a, L>),
    Stop(Error),
}

/// Where the last continuation stores a play's result. A task cannot return the result, because a
/// task hides its type.
pub(super) struct Outlet<T>(Mutex<Option<T>>);

impl<T> Outlet<T> {
    pub(super) fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// The task that runs a whole program.
pub(super) fn start<'a, T, L>(tree: &Strategic<'a, T, L>) -> (Task<'a, L>, Arc<Outlet<T>>)
where
    T: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    let outlet = Arc::new(Outlet(Mutex::new(None)));
    let last: Continuation<'a, T, L> = outlet.clone();
    (task(tree, &last), outlet)
}

pub(super) type Continuation<'a, T, L> = Arc<dyn Resume<'a, T, L> + 'a>;

pub(super) trait Resume<'a, T, L>: Send + Sync {
    fn resume(&self, value: T) -> Step<'a, L>;
}

impl<'a, T: Send, L> Resume<'a, T, L> for Outlet<T> {
    fn resume(&self, value: T) -> Step<'a, L> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
        Step::Leaf
    }
}

/// An `and_then` whose source's result type is hidden.
pub(super) trait Graft<'a, T, L>: Send + Sync {
    fn enter(&self, then: &Continuation<'a, T, L>) -> Task<'a, L>;
}

type Next<'a, T, U, L> = Arc<dyn Fn(T) -> Strategic<'a, U, L> + Send + Sync + 'a>;

struct AndThen<'a, T, U, L> {
    source: Strategic<'a, T, L>,
    next: Next<'a, T, U, L>,
}

struct Frame<'a, T, U, L> {
    next: Next<'a, T, U, L>,
    then: Link<Continuation<'a, U, L>>,
}

struct Pending<'a, T, L> {
    tree: Strategic<'a, T, L>,
    then: Continuation<'a, T, L>,
    /// Whether anything besides its parent held a reference to the tree. If not, the tree can be
    /// reached twice only through a shared ancestor, and that ancestor is already remembered.
    shared: bool,
}

pub(super) fn graft<'a, T, U, L>(
    source: Strategic<'a, T, L>,
    next: impl Fn(T) -> Strategic<'a, U, L> + Send + Sync + 'a,
) -> Box<dyn Graft<'a, U, L> + 'a>
where
    T: Clone + Send + Sync + 'a,
    U: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    Box::new(AndThen { source, next: Arc::new(next) })
}

fn task<'a, T, L>(tree: &Strategic<'a, T, L>, then: &Continuation<'a, T, L>) -> Task<'a, L>
where
    T: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    let shared = Arc::strong_count(&tree.0) > 1;
    Box::new(Pending { tree: tree.clone(), then: Arc::clone(then), shared })
}

impl<'a, T, U, L> Graft<'a, U, L> for AndThen<'a, T, U, L>
where
    T: Clone + Send + Sync + 'a,
    U: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    fn enter(&self, then: &Continuation<'a, U, L>) -> Task<'a, L> {
        let frame = Frame { next: Arc::clone(&self.next), then: Link::new(Arc::clone(then)) };
        task(&self.source, &(Arc::new(frame) as Continuation<'a, T, L>))
    }
}

impl<'a, T, U, L> Resume<'a, T, L> for Frame<'a, T, U, L>
where
    U: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    fn resume(&self, value: T) -> Step<'a, L> {
        Step::Continue(task(&(self.next)(value), &self.then))
    }
}

impl<'a, T, L> Run<'a, L> for Pending<'a, T, L>
where
    T: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    fn signature(&self) -> Option<Signature> {
        let identity = match **self.tree.0 {
            Node::Defer(Some(identity), _) => identity,
            _ if self.shared => Identity::within(&self.tree.0, 0),
            _ => return None,
        };
        Some((identity, Arc::as_ptr(&self.then).addr()))
    }

    fn step(&self) -> Step<'a, L> {
        let then = &self.then;
        match &**self.tree.0 {
            Node::Pure(value) => then.resume(value.clone()),
            Node::Branch(picker, trees) => {
                Step::Branch(*picker, trees.iter().map(|tree| task(tree, then)).collect())
            }
            Node::Log(entry, tree) => Step::Log(entry.clone(), task(tree, then)),
            Node::Graft(graft) => Step::Continue(graft.enter(then)),
            Node::Defer(_, build) => Step::Continue(task(&build(), then)),
            Node::Viable(tree) => Step::Viable(task(tree, then)),
            Node::Stop(error) => Step::Stop(error.clone()),
        }
    }
}
