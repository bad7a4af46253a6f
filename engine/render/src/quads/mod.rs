//! Everything flat: both canvases and the world's billboards, in one instance buffer.

mod atlas;
mod quad;
mod text;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use coinop_assets::Assets;
use coinop_scene::{Canvas, Item, Placement, Scene, Screen, World};
use glam::{Mat4, UVec2, Vec2, Vec3, vec3};

use crate::buffer::{InstanceBuffer, Uniform};
use crate::gpu::Gpu;
use crate::pipeline::{Pass, PipelineSpec, UNIFORM, group_layout, shader};
use atlas::Atlas;
use quad::Quad;
use text::Glyphs;

/// The three sets of quads in a scene, each with a camera of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sheet {
    Billboards,
    Canvas,
    Hud,
}

/// Where a sheet's quads lie, as `shaders/quad.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Plane {
    to_clip: Mat4,
    right: Vec3,
    pixels_per_unit: f32,
    down: Vec3,
    padding: f32,
}

/// Quads in drawing order. A new draw call starts only where the sheet or the page changes.
#[derive(Default)]
struct Batches {
    quads: Vec<Quad>,
    draws: Vec<(Sheet, usize, Range<u32>)>,
}

impl Batches {
    /// A shape has no `page`, and joins whichever draw came before it.
    #[inline]
    fn push(&mut self, sheet: Sheet, quad: Quad, page: Option<usize>) {
        let index = self.quads.len() as u32;
        self.quads.push(quad);
        match self.draws.last_mut() {
            Some(last) if last.0 == sheet && page.is_none_or(|page| page == last.1) => {
                last.2.end += 1
            }
            _ => self.draws.push((sheet, page.unwrap_or(0), index..index + 1)),
        }
    }
}

pub(crate) struct Quads {
    pub(crate) atlas: Atlas,
    glyphs: Glyphs,
    batches: Batches,
    buffer: InstanceBuffer,
    planes: [Uniform<Plane>; 3],
    /// The least and greatest pixel that each sheet may touch.
    scissors: [(UVec2, UVec2); 3],
    in_world: wgpu::RenderPipeline,
    flat: wgpu::RenderPipeline,
}

impl Quads {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let atlas = Atlas::new(gpu);
        let plane_layout = group_layout(gpu, "quad plane", &[UNIFORM]);
        let shader = shader(gpu, "quad.wgsl", include_str!("../shaders/quad.wgsl"));
        let pipeline = |label, pass| {
            let spec = PipelineSpec {
                label,
                pass,
                shader: &shader,
                entries: ("quad_vertex", "quad_fragment"),
                groups: &[&plane_layout, &atlas.layout],
                buffers: &[Some(Quad::LAYOUT)],
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                constants: &[],
                blended: true,
            };
            spec.create(gpu)
        };
        Self {
            in_world: pipeline("billboards", Pass::World(format)),
            flat: pipeline("canvas quads", Pass::Flat(format)),
            planes: ["billboard plane", "canvas plane", "HUD plane"]
                .map(|label| Uniform::new(gpu, label, &plane_layout)),
            scissors: Default::default(),
            buffer: InstanceBuffer::new(gpu, "quads"),
            batches: Batches::default(),
            glyphs: Glyphs::default(),
            atlas,
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, assets: &Assets) {
        self.glyphs.evict_if_full(&mut self.atlas);
        self.batches.quads.clear();
        self.batches.draws.clear();
        self.add_billboards(gpu, &scene.world, scene.screen(), assets);
        self.add_canvas(gpu, Sheet::Canvas, &scene.canvas, scene.screen(), assets);
        self.add_canvas(gpu, Sheet::Hud, &scene.hud, scene.screen(), assets);
        self.buffer.write(gpu, &self.batches.quads);
    }

    /// Returns how many draw calls it took.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, sheet: Sheet) -> usize {
        let (least, greatest) = self.scissors[sheet as usize];
        let draws = self.batches.draws.iter().filter(|draw| draw.0 == sheet);
        pass.set_pipeline(if sheet == Sheet::Billboards { &self.in_world } else { &self.flat });
        pass.set_scissor_rect(least.x, least.y, greatest.x - least.x, greatest.y - least.y);
        pass.set_bind_group(0, &self.planes[sheet as usize].group, &[]);
        pass.set_vertex_buffer(0, self.buffer.slice());
        for (_, page, range) in draws.clone() {
            pass.set_bind_group(1, self.atlas.group(*page), &[]);
            pass.draw(0..4, range.clone());
        }
        draws.count()
    }

    fn add_billboards(&mut self, gpu: &Gpu, world: &World, screen: Screen, assets: &Assets) {
        let facing = world.camera.view().inverse();
        let plane = Plane {
            to_clip: world.camera.view_projection(screen.aspect()),
            right: facing.transform_vector3(Vec3::X),
            pixels_per_unit: screen.pixels().y as f32 / world.camera.height_at_target(),
            down: facing.transform_vector3(Vec3::NEG_Y),
            padding: 0.0,
        };
        self.planes[Sheet::Billboards as usize].write(gpu, &plane);
        self.scissors[Sheet::Billboards as usize] = (UVec2::ZERO, screen.pixels());
        for billboard in world.billboards() {
            let sprite = &billboard.sprite;
            if let Some(spot) = self.atlas.image(gpu, assets, sprite.image) {
                let quad = Quad::sprite(sprite, spot, billboard.position, sprite.position);
                self.batches.push(Sheet::Billboards, quad, Some(spot.page));
            }
        }
    }

    fn add_canvas(
        &mut self,
        gpu: &Gpu,
        sheet: Sheet,
        canvas: &Canvas,
        screen: Screen,
        assets: &Assets,
    ) {
        let placement = canvas.camera.placement(screen);
        self.planes[sheet as usize].write(gpu, &canvas_plane(placement, screen));
        let pixel = |point: Vec2| {
            (point * placement.scale + placement.offset).round().as_uvec2().min(screen.pixels())
        };
        let (least, greatest) = (pixel(placement.visible.min), pixel(placement.visible.max));
        let clipped = (least.min(greatest), greatest);
        self.scissors[sheet as usize] =
            if canvas.camera.clip { clipped } else { (UVec2::ZERO, screen.pixels()) };

        let Self { atlas, glyphs, batches, .. } = self;
        canvas.items().for_each(|item| match item {
            Item::Sprite(sprite) => {
                if let Some(spot) = atlas.image(gpu, assets, sprite.image) {
                    let quad = Quad::sprite(sprite, spot, sprite.position.extend(0.0), Vec2::ZERO);
                    batches.push(sheet, quad, Some(spot.page));
                }
            }
            Item::Shape(shape) => batches.push(sheet, Quad::shape(shape, placement.scale), None),
            Item::Label(label) => {
                let push = |quad, page| batches.push(sheet, quad, Some(page));
                glyphs.lay_out(
                    (gpu, assets, atlas),
                    (label, canvas.text_of(label)),
                    placement,
                    push,
                );
            }
            _ => {}
        });
    }
}

fn canvas_plane(placement: Placement, screen: Screen) -> Plane {
    let clip_per_pixel = vec3(2.0, -2.0, 0.0) / screen.pixels().as_vec2().extend(1.0);
    let origin = placement.offset.extend(0.0) * clip_per_pixel + vec3(-1.0, 1.0, 0.0);
    let to_clip = Mat4::from_translation(origin)
        * Mat4::from_scale((clip_per_pixel * placement.scale).with_z(1.0));
    Plane { to_clip, right: Vec3::X, pixels_per_unit: placement.scale, down: Vec3::Y, padding: 0.0 }
}
