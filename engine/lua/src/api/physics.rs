//! Rigid bodies in 2D. A script knows each body and joint by a number.

use std::collections::BTreeMap;

use coinop::math::{Vec2, vec2};
use coinop::physics::{Body, BodyId, Contact, JointId, Physics};
use serde::{Deserialize, Serialize};

use super::physics_options::{
    BodyOptions, ColliderOptions, JointOptions, apply_options, collider, joint,
};
use crate::binding::Module;
use crate::object::{Class, New, Ref};
use crate::vm::{Lua, LuaResult, fail};

/// If they all overlap, a step takes time that grows with the square of this.
const MAX_BODIES: usize = 600;
const MAX_JOINTS: usize = 1000;
/// A body counts for 1 part, and one more for each corner of an outline or 16 tiles of a grid.
pub(super) const MAX_PARTS: usize = 8192;
const BYTES_PER_BODY: usize = 2500;
const STEP_COST_PER_BODY: usize = 400;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PhysicsWorld {
    physics: Physics<Tag>,
    bodies: BTreeMap<u32, BodyId>,
    joints: BTreeMap<u32, JointId>,
    last_id: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tag {
    id: u32,
    pub(super) name: String,
    parts: u16,
}

impl Class for PhysicsWorld {
    const NAME: &str = "Physics";

    fn bytes(&self) -> usize {
        BYTES_PER_BODY * (1 + self.bodies.len() + self.joints.len())
    }
}

impl PhysicsWorld {
    fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    fn body_id(&self, id: u32) -> LuaResult<BodyId> {
        self.bodies
            .get(&id)
            .copied()
            .ok_or_else(|| fail(format!("there is no body {id}; it may have been removed")))
    }

    fn record(&self, id: BodyId) -> Option<BodyTable> {
        let body = self.physics.body(id)?;
        let tag = self.physics.tag(id)?;
        let Body { position, velocity, angle, spin, .. } = *body;
        Some(BodyTable {
            id: tag.id,
            tag: tag.name.clone(),
            x: position.x,
            y: position.y,
            angle,
            vx: velocity.x,
            vy: velocity.y,
            spin,
        })
    }

    /// Contacts with a body that has been removed are left out.
    fn contacts(&self, contacts: impl IntoIterator<Item = Contact>) -> Vec<ContactTable> {
        let record = |contact: Contact| {
            let [body, other] = [self.physics.tag(contact.body)?, self.physics.tag(contact.other)?];
            Some(ContactTable {
                body: body.id,
                tag: body.name.clone(),
                other: other.id,
                other_tag: other.name.clone(),
                x: contact.point.x,
                y: contact.point.y,
                normal_x: contact.normal.x,
                normal_y: contact.normal.y,
                impulse: contact.impulse,
            })
        };
        contacts.into_iter().filter_map(record).collect()
    }
}

records! {
    /// A copy of a body's place and motion.
    struct BodyTable {
        id: u32,
        tag: String,
        x: f32,
        y: f32,
        angle: f32,
        vx: f32,
        vy: f32,
        spin: f32,
    }

    /// Two bodies that touch.
    struct ContactTable {
        body: u32,
        tag: String,
        other: u32,
        other_tag: String,
        x: f32,
        y: f32,
        normal_x: f32,
        normal_y: f32,
        /// How hard they were pushed apart.
        impulse: f32,
    }

    /// Where a ray meets a body.
    struct BodyHit {
        body: u32,
        x: f32,
        y: f32,
        normal_x: f32,
        normal_y: f32,
        distance: f32,
    }
}

type This = Ref<PhysicsWorld>;

pub(super) fn module() -> Module {
    Module::new("physics", "Makes physics worlds.").with(
        "new(gravity_x, gravity_y, units_per_metre)",
        "An empty world. Gravity is in units a second squared.",
        |_: &mut Lua, x, y, units_per_metre: Option<f32>| {
            let mut physics = Physics::new(vec2(x, y));
            if let Some(units) = units_per_metre {
                physics = physics.with_units_per_metre(units);
            }
            Ok(New(PhysicsWorld {
                physics,
                bodies: BTreeMap::new(),
                joints: BTreeMap::new(),
                last_id: 0,
            }))
        },
    )
}

pub(super) fn class() -> Module {
    Module::class(PhysicsWorld::NAME, "A world of rigid bodies. Keep it in the state.")
        .with(
            "add(self, body, shapes)",
            "Adds a body with a list of shapes, and returns its id.",
            add,
        )
        .with("remove(self, id)", "Removes a body or a joint, if it is there.", remove)
        .with("step(self)", "Advances the world by one tick.", |lua: &mut Lua, world: This| {
            lua.charge(STEP_COST_PER_BODY * (10 + world.get().bodies.len()))?;
            world.change(lua, |world| world.physics.step())
        })
        .with(
            "get(self, id)",
            "One body. It is an error if it has been removed.",
            |_: &mut Lua, world: This, id| {
                let world = world.get();
                world.record(world.body_id(id)?).ok_or_else(|| fail("the world is damaged"))
            },
        )
        .with("bodies(self)", "Every body, the oldest first.", |lua: &mut Lua, world: This| {
            let world = world.get();
            lua.charge(100 * world.bodies.len())?;
            Ok(Vec::from_iter(world.bodies.values().filter_map(|&id| world.record(id))))
        })
        .with("set(self, id, changes)", "Changes a body's place, motion or other options.", set)
        .with("impulse(self, id, x, y)", "Kicks a body.", |lua: &mut Lua, world, id, x, y| {
            edit(lua, world, id, |body, _| body.apply_impulse(vec2(x, y)))
        })
        .with(
            "force(self, id, x, y)",
            "Pushes a body through the next step.",
            |lua: &mut Lua, world, id, x, y| {
                edit(lua, world, id, |body, _| body.apply_force(vec2(x, y)))
            },
        )
        .with(
            "began(self)",
            "The contacts that began in the last step, each listed from both sides.",
            |_: &mut Lua, world: This| {
                let world = world.get();
                Ok(world.contacts(world.physics.began().into_iter().flat_map(Contact::both_ways)))
            },
        )
        .with("ended(self)", "The contacts that ended in it.", |_: &mut Lua, world: This| {
            let world = world.get();
            Ok(world.contacts(world.physics.ended().into_iter().flat_map(Contact::both_ways)))
        })
        .with("contacts(self, id)", "What a body touches now.", |lua: &mut Lua, world: This, id| {
            let world = world.get();
            lua.charge(world.physics.contacts().len())?;
            Ok(world.contacts(world.physics.contacts_of(world.body_id(id)?)))
        })
        .with(
            "ray(self, x1, y1, x2, y2, ignored)",
            "The first body between two points, or nil.",
            ray,
        )
        .with(
            "at(self, x, y)",
            "The ids of the bodies at a point.",
            |lua: &mut Lua, world: This, x, y| {
                let world = world.get();
                lua.charge(20 * world.bodies.len())?;
                let bodies = world.physics.bodies_at(vec2(x, y));
                Ok(Vec::from_iter(
                    bodies.into_iter().filter_map(|id| Some(world.physics.tag(id)?.id)),
                ))
            },
        )
        .with(
            "join(self, first, second, joint)",
            "Joins two bodies, and returns the joint's id.",
            join,
        )
        .with("motor(self, joint, speed, max_force)", "Drives a hinge or a slider.", motor)
        .with(
            "outlines(self, id)",
            "A flat list of points for each of a body's shapes, to draw.",
            outlines,
        )
}

fn add(
    lua: &mut Lua,
    world: This,
    options: BodyOptions,
    shapes: Vec<ColliderOptions>,
) -> LuaResult<u32> {
    if shapes.is_empty() {
        return Err(fail("a body needs a list of shapes, as in { { radius = 10 } }"));
    }
    let mut body = Body::dynamic(Vec2::ZERO);
    let mut parts = 0;
    let (body_count, old_parts) = {
        let world = world.get();
        (
            world.bodies.len(),
            world.physics.iter().map(|(_, tag, _)| usize::from(tag.parts)).sum::<usize>(),
        )
    };
    let shape_count = shapes.len();
    for shape in shapes {
        let (collider, count) = collider(shape)?;
        body = body.with(collider);
        parts += count;
        if body_count + shape_count > MAX_BODIES || old_parts + parts > MAX_PARTS {
            return Err(fail(format!(
                "a world is limited to {MAX_BODIES} bodies and {MAX_PARTS} corners"
            )));
        }
    }
    lua.charge(1000 + 100 * parts)?;
    world.change(lua, |world| {
        let mut tag = Tag { id: world.new_id(), name: String::new(), parts: parts as u16 };
        apply_options(&mut body, &mut tag, options);
        world.bodies.insert(tag.id, world.physics.add(tag, body));
        world.last_id
    })
}

fn remove(lua: &mut Lua, world: This, id: u32) -> LuaResult<()> {
    world.change(lua, |PhysicsWorld { physics, bodies, joints, .. }| {
        if let Some(body) = bodies.remove(&id) {
            physics.remove(body);
            joints.retain(|_, joint| physics.joint(*joint).is_some());
        } else if let Some(joint) = joints.remove(&id) {
            physics.remove_joint(joint);
        }
    })
}

fn edit(
    lua: &mut Lua,
    world: This,
    id: u32,
    change: impl FnOnce(&mut Body, &mut Tag),
) -> LuaResult<()> {
    let id = world.get().body_id(id)?;
    world.change(lua, |world| {
        if let Some((mut tag, body)) =
            world.physics.tag(id).cloned().zip(world.physics.body_mut(id))
        {
            change(body, &mut tag);
            if let Some(stored) = world.physics.tag_mut(id) {
                *stored = tag;
            }
        }
    })
}

fn set(lua: &mut Lua, world: This, id: u32, changes: BodyOptions) -> LuaResult<()> {
    edit(lua, world, id, |body, tag| apply_options(body, tag, changes))
}

fn ray(
    lua: &mut Lua,
    world: This,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    ignored: Option<u32>,
) -> LuaResult<Option<BodyHit>> {
    let world = world.get();
    lua.charge(20 * world.bodies.len())?;
    let hit = world.physics.cast_ray(vec2(x1, y1), vec2(x2, y2), |_, tag| Some(tag.id) != ignored);
    Ok(hit.and_then(|hit| {
        let body = world.physics.tag(hit.body)?.id;
        Some(BodyHit {
            body,
            x: hit.point.x,
            y: hit.point.y,
            normal_x: hit.normal.x,
            normal_y: hit.normal.y,
            distance: hit.distance,
        })
    }))
}

fn join(
    lua: &mut Lua,
    world: This,
    first: u32,
    second: u32,
    options: JointOptions,
) -> LuaResult<u32> {
    let joint = joint(options)?;
    let ends = [world.get().body_id(first)?, world.get().body_id(second)?];
    if world.get().joints.len() == MAX_JOINTS {
        return Err(fail(format!("a world is limited to {MAX_JOINTS} joints")));
    }
    let id = world.change(lua, |world| {
        let joint = world.physics.add_joint(ends[0], ends[1], joint)?;
        let id = world.new_id();
        world.joints.insert(id, joint);
        Some(id)
    })?;
    id.ok_or_else(|| fail("a joint needs two different bodies"))
}

fn motor(lua: &mut Lua, world: This, id: u32, speed: f32, max_force: f32) -> LuaResult<()> {
    let found = world.change(lua, |world| {
        let joint = world.physics.joint_mut(*world.joints.get(&id)?)?;
        *joint = joint.with_motor(speed, max_force);
        Some(())
    })?;
    found.ok_or_else(|| fail(format!("there is no joint {id}")))
}

fn outlines(_: &mut Lua, world: This, id: u32) -> LuaResult<Vec<Vec<f32>>> {
    let world = world.get();
    let outlines = world.physics.body(world.body_id(id)?).into_iter().flat_map(Body::outlines);
    Ok(outlines
        .map(|points| points.into_iter().flat_map(|point| point.to_array()).collect())
        .collect())
}
