use crate::base::{ActorId, ContainerId, GroundId, ItemId, JobId, ObjectId, Position, RobotId};

/// What a committed transaction touched. Every wake-up is derived from these, in
/// `Economy::commit`. The object that one names may be gone by then.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// An item entered the container, or one nested in it.
    Gained(ContainerId, ItemId),
    /// An item left the container, or one nested in it.
    Lost(ContainerId, ItemId),
    /// A container was created, configured or moved.
    Container(ContainerId),
    /// A ground stack appeared or changed.
    Ground(GroundId),
    /// A ground stack that no robot had claimed is no longer there.
    Lifted(GroundId, ItemId, Position),
    /// The ground stack that this robot had claimed is gone.
    ClaimVoided(GroundId, RobotId),
    /// An actor was created or configured, or its wallet, health or cooldowns changed.
    Actor(ActorId),
    /// An actor was created, or moved.
    ActorMoved(ActorId),
    /// A bench was created or configured, or its orders or perks changed.
    Bench,
    /// Something happened to a request, to what works for one, or to a job at a served bench.
    Job(JobId),
    /// An object other than a ground stack is gone, and was last there.
    Destroyed(ObjectId, Position),
    /// A route or the installed seams changed, so anything may now be routed or judged otherwise.
    Seams,
    /// A var of this object changed, or of the economy, so the seams that see it may answer otherwise.
    Var(Option<ObjectId>),
    /// The item that is this robot fell to the ground there.
    RobotDropped(RobotId, Position),
    /// The item that is this robot left the economy.
    RobotDiscarded(RobotId),
    /// The stack fell out of this robot, and must be moved to wherever that is.
    FellFromRobot(RobotId, GroundId),
}
