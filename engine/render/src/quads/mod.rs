//! Everything flat: both canvases, billboards and screen effects, in one instance buffer.

mod atlas;
mod batches;
mod crowds;
mod patches;
mod pipelines;
mod quad;
mod text;

use bytemuck::{Pod, Zeroable};
use coinop_assets::Assets;
use coinop_scene::{Billboard, Camera2d, Canvas, Item, Placement, Polygon, Scene};
use glam::{Mat4, UVec2, Vec2, Vec3, vec3};

use crate::buffer::{FrameBuffer, Uniform};
use crate::gpu::Gpu;
use crate::pipeline::{UNIFORM, group_layout};
use crate::shading::Params;
pub(crate) use atlas::Atlas;
use batches::{Batches, Draw, Form};
use crowds::Crowds;
use patches::Cutter;
use pipelines::Pipelines;
use quad::Quad;
use text::Glyphs;

/// The sets of quads in a scene, each with a camera of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sheet {
    Billboards,
    Canvas,
    /// One quad over the whole screen for each effect.
    Effects,
    Hud,
}

const SHEETS: [Sheet; 4] = [Sheet::Billboards, Sheet::Canvas, Sheet::Effects, Sheet::Hud];

/// Where a sheet's quads lie, as `shaders/quad.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Plane {
    to_clip: Mat4,
    right: Vec3,
    pixels_per_unit: f32,
    down: Vec3,
    time: f32,
    origin: Vec2,
    padding: Vec2,
}

pub(crate) struct Quads {
    pub(crate) atlas: Atlas,
    glyphs: Glyphs,
    cutter: Cutter,
    batches: Batches,
    buffer: FrameBuffer,
    crowds: Crowds,
    params: Params,
    planes: [Uniform<Plane>; SHEETS.len()],
    /// The least and greatest pixel that each sheet may touch.
    scissors: [(UVec2, UVec2); SHEETS.len()],
    pipelines: Pipelines,
}

impl Quads {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let (atlas, params) = (Atlas::new(gpu), Params::new(gpu));
        let plane_layout = group_layout(gpu, "quad plane", &[UNIFORM]);
        Self {
            pipelines: Pipelines::new(gpu, format, [&plane_layout, &atlas.layout, &params.layout]),
            planes: SHEETS.map(|sheet| Uniform::new(gpu, &format!("{sheet:?}"), &plane_layout)),
            scissors: Default::default(),
            buffer: FrameBuffer::new(gpu, "quads"),
            crowds: Crowds::new(gpu),
            batches: Batches::default(),
            glyphs: Glyphs::default(),
            cutter: Cutter::default(),
            params,
            atlas,
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, assets: &Assets) {
        self.glyphs.evict_if_full(&mut self.atlas);
        self.batches.clear();
        let runs = scene.canvas.runs().chain(scene.hud.runs()).map(|run| run.0.len());
        self.crowds.begin(gpu, runs.filter(|&length| length >= crowds::SMALLEST).sum());
        self.scissors.fill((UVec2::ZERO, scene.screen().pixels()));
        self.add_billboards(gpu, scene, assets);
        self.add_canvas(gpu, Sheet::Canvas, &scene.canvas, scene, assets);
        self.add_effects(gpu, scene, assets);
        self.add_canvas(gpu, Sheet::Hud, &scene.hud, scene, assets);
        self.buffer.write(gpu, &self.batches.quads);
        self.crowds.finish(gpu);
        self.params.upload(gpu);
        for draw in SHEETS.into_iter().flat_map(|sheet| self.batches.draws(sheet)) {
            self.pipelines.require(gpu, assets, draw);
        }
    }

    // Each of these returns how many draw calls it took.

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, sheet: Sheet) -> usize {
        let draws = self.batches.draws(sheet);
        self.draw_each(pass, sheet, draws.map(|draw| (draw, self.atlas.group(draw.page))))
    }

    /// Draws `picture` through one of the scene's screen effects.
    pub(crate) fn draw_effect(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        index: usize,
        picture: &wgpu::BindGroup,
    ) -> usize {
        let draw = self.batches.draws(Sheet::Effects).nth(index);
        self.draw_each(pass, Sheet::Effects, draw.map(|draw| (draw, Some(picture))))
    }

    fn draw_each<'a>(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        sheet: Sheet,
        draws: impl IntoIterator<Item = (&'a Draw, Option<&'a wgpu::BindGroup>)>,
    ) -> usize {
        let (least, greatest) = self.scissors[sheet as usize];
        pass.set_scissor_rect(least.x, least.y, greatest.x - least.x, greatest.y - least.y);
        pass.set_bind_group(0, &self.planes[sheet as usize].group, &[]);
        let mut count = 0;
        for (draw, page) in draws {
            self.pipelines.bind(pass, &self.params, draw);
            match draw.form {
                Form::Quads => pass.set_vertex_buffer(0, self.buffer.slice()),
                Form::Members => self.crowds.bind_members(pass),
                Form::Twins(corners) => self.crowds.bind_twins(pass, corners),
            }
            pass.set_bind_group(1, page, &[]);
            pass.draw(0..4, draw.quads.clone());
            count += 1;
        }
        count
    }

    fn add_billboards(&mut self, gpu: &Gpu, scene: &Scene, assets: &Assets) {
        let (camera, screen) = (scene.world.camera, scene.screen());
        let facing = camera.view().inverse();
        let plane = Plane {
            to_clip: camera.view_projection(screen.aspect()),
            right: facing.transform_vector3(Vec3::X),
            pixels_per_unit: screen.pixels().y as f32 / camera.height_at_target(),
            down: facing.transform_vector3(Vec3::NEG_Y),
            time: scene.time,
            ..Plane::zeroed()
        };
        self.planes[Sheet::Billboards as usize].write(gpu, &plane);
        for (shading, _, billboards) in scene.world.runs() {
            self.batches.begin(Sheet::Billboards, shading.map(|it| self.params.add(assets, it)));
            for Billboard { position, sprite, .. } in billboards {
                if let Some(spot) = self.atlas.image(gpu, assets, sprite.image) {
                    let quad = Quad::sprite(sprite, spot, *position, sprite.position);
                    self.batches.push(quad, Some(spot.page));
                }
            }
        }
    }

    fn add_effects(&mut self, gpu: &Gpu, scene: &Scene, assets: &Assets) {
        if scene.screen_effects().is_empty() {
            return;
        }
        let size = scene.screen().pixels();
        let in_pixels = Camera2d::new(size.as_vec2() / 2.0, size.as_vec2());
        let plane = canvas_plane(in_pixels.placement(scene.screen()), scene);
        self.planes[Sheet::Effects as usize].write(gpu, &plane);
        for shading in scene.screen_effects() {
            self.batches.begin(Sheet::Effects, Some(self.params.add(assets, shading)));
            self.batches.push(Quad::screen(size), None);
        }
    }

    fn add_canvas(
        &mut self,
        gpu: &Gpu,
        sheet: Sheet,
        canvas: &Canvas,
        scene: &Scene,
        assets: &Assets,
    ) {
        let placement = canvas.camera.placement(scene.screen());
        self.planes[sheet as usize].write(gpu, &canvas_plane(placement, scene));
        if canvas.camera.clip {
            let [least, greatest] = [placement.visible.min, placement.visible.max].map(|point| {
                let pixel = point * placement.scale + placement.offset;
                pixel.round().as_uvec2().min(scene.screen().pixels())
            });
            self.scissors[sheet as usize] = (least.min(greatest), greatest);
        }

        let Self { atlas, glyphs, cutter, batches, crowds, params, .. } = self;
        batches.begin(sheet, None);
        canvas.runs().for_each(|(sprites, other)| {
            let is_crowd = sprites.len() >= crowds::SMALLEST && !batches.is_shaded();
            if is_crowd {
                crowds.add((gpu, assets, atlas), sprites, batches);
            }
            for sprite in if is_crowd { &[] } else { sprites } {
                if let Some(spot) = atlas.image(gpu, assets, sprite.image) {
                    let quad = Quad::sprite(sprite, spot, sprite.position.extend(0.0), Vec2::ZERO);
                    batches.push(quad, Some(spot.page));
                }
            }
            let Some(other) = other else { return };
            match other {
                Item::Shape(shape) => batches.push(Quad::shape(shape, placement.scale), None),
                Item::Label(label) => {
                    let (text, push) =
                        (canvas.text_of(label), |quad, page| batches.push(quad, Some(page)));
                    glyphs.lay_out((gpu, assets, atlas), (label, text), placement, push);
                }
                Item::Polygon(polygon) => {
                    add_polygon(batches, cutter, (polygon, canvas.points_of(polygon)), placement);
                }
                Item::Panel(panel) => {
                    let Some(spot) = atlas.image(gpu, assets, panel.image) else { return };
                    for slice in panel.slices(spot.size) {
                        let quad = Quad::sprite(&slice, spot, Vec3::ZERO, slice.position);
                        batches.push(quad, Some(spot.page));
                    }
                }
                Item::Shading(index) => {
                    let used = index.map(|index| params.add(assets, &canvas.shadings()[index]));
                    batches.begin(sheet, used);
                }
                _ => {}
            }
        });
    }
}

fn add_polygon(
    batches: &mut Batches,
    cutter: &mut Cutter,
    (polygon, points): (&Polygon, &[Vec2]),
    placement: Placement,
) {
    let pixels = points.iter().map(|&point| point * placement.scale + placement.offset);
    let [least, greatest] = cutter.load(pixels, polygon.closed);
    let width = polygon.stroke.map(|units| units * placement.scale);
    let margin = width.unwrap_or(0.0) / 2.0;
    // A line thinner than a pixel is drawn a pixel wide, and fainter.
    let strength = width.map_or(1.0, |pixels| pixels.min(1.0));
    let look = Quad::polygon(polygon, [least - margin, greatest + margin], strength);
    let push = |patch| batches.push(look.on_patch(patch), None);
    match width {
        Some(pixels) => cutter.stroke(pixels.max(1.0), polygon.closed, push),
        None => cutter.fill(push),
    }
}

fn canvas_plane(placement: Placement, scene: &Scene) -> Plane {
    let clip_per_pixel = vec3(2.0, -2.0, 0.0) / scene.screen().pixels().as_vec2().extend(1.0);
    let origin = placement.offset.extend(0.0) * clip_per_pixel + vec3(-1.0, 1.0, 0.0);
    Plane {
        to_clip: Mat4::from_translation(origin)
            * Mat4::from_scale((clip_per_pixel * placement.scale).with_z(1.0)),
        right: Vec3::X,
        pixels_per_unit: placement.scale,
        down: Vec3::Y,
        time: scene.time,
        origin: placement.offset,
        padding: Vec2::ZERO,
    }
}
