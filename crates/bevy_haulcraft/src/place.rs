//! Translations as positions, and back.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, DVec3, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use haulcraft::{Error, Position};

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(no_auto_register)]
enum Plane {
    Xy,
    Xz,
}

/// How Bevy's world lies in the economy's. The plugin keeps its own as a resource.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(no_auto_register, Resource, Clone, Debug, PartialEq)]
pub struct Axes {
    plane: Option<Plane>,
    scale: f32,
}

impl Default for Axes {
    fn default() -> Self {
        Self::XYZ
    }
}

impl Axes {
    /// 2D: z only orders the drawing, and is left alone.
    pub const XY: Self = Self { plane: Some(Plane::Xy), scale: 1.0 };
    /// 3D on a floor: Bevy's x and z are the economy's x and y, and height is left alone.
    pub const XZ: Self = Self { plane: Some(Plane::Xz), scale: 1.0 };
    /// 3D: every coordinate is passed on as it is.
    pub const XYZ: Self = Self { plane: None, scale: 1.0 };

    /// With this many of Bevy's units, such as pixels, to one of the economy's.
    #[must_use]
    pub const fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// The position, in the main space, of a place in Bevy's world.
    ///
    /// # Errors
    /// `invalid` if it is not finite or is out of range.
    pub fn position(self, translation: Vec3) -> Result<Position, Error> {
        Position::new(self.point(translation).to_array())
    }

    /// A position's place in Bevy's world. An axis that is left alone is 0.
    pub fn translation(self, position: Position) -> Vec3 {
        self.moved(Vec3::ZERO, position)
    }

    fn point(self, Vec3 { x, y, z }: Vec3) -> DVec3 {
        let point = match self.plane {
            Some(Plane::Xy) => Vec3::new(x, y, 0.0),
            Some(Plane::Xz) => Vec3::new(x, z, 0.0),
            None => Vec3::new(x, y, z),
        };
        point.as_dvec3() / f64::from(self.scale)
    }

    fn moved(self, from: Vec3, to: Position) -> Vec3 {
        let to = (DVec3::from_array(to.to_array()) * f64::from(self.scale)).as_vec3();
        match self.plane {
            Some(Plane::Xy) => Vec3::new(to.x, to.y, from.z),
            Some(Plane::Xz) => Vec3::new(to.x, from.y, to.y),
            None => to,
        }
    }
}

/// Entities' places in the world. It walks the hierarchy, as `GlobalTransform` is a frame behind.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    axes: Res<'w, Axes>,
    transforms: Query<'w, 's, &'static mut Transform, Allow<Disabled>>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
}

impl Places<'_, '_> {
    /// Where an entity is, in the economy's units.
    pub fn point(&self, entity: Entity) -> Option<DVec3> {
        let local = self.transforms.get(entity).ok()?.translation;
        Some(self.axes.point(self.frame(entity).transform_point3(local)))
    }

    /// Moves an entity, and returns its new [`point`](Self::point).
    pub fn put(&mut self, entity: Entity, to: Position) -> Option<DVec3> {
        let frame = self.frame(entity);
        let mut transform = self.transforms.get_mut(entity).ok()?;
        let from = Some(frame.transform_point3(transform.translation)).filter(|at| at.is_finite());
        let local = frame.inverse().transform_point3(self.axes.moved(from.unwrap_or_default(), to));
        // Under a parent that is scaled to nothing, no translation would get there.
        if local.is_finite() && local != transform.translation {
            transform.translation = local;
        }
        self.point(entity)
    }

    /// The transform of a new entity at a position, and its [`point`](Self::point).
    pub fn fresh(&self, at: Position) -> (Transform, DVec3) {
        let translation = self.axes.translation(at);
        (Transform::from_translation(translation), self.axes.point(translation))
    }

    fn frame(&self, entity: Entity) -> Affine3A {
        let ancestors = self.parents.iter_ancestors(entity);
        ancestors
            .map_while(|ancestor| self.transforms.get(ancestor).ok())
            .fold(Affine3A::IDENTITY, |inner, outer| outer.compute_affine() * inner)
    }
}
