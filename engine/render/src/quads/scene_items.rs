//! Turns a scene's billboards, canvases and screen effects into quads and draw calls.

use bytemuck::Zeroable;
use coinop_assets::Assets;
use coinop_core::math::Rect;
use coinop_scene::{Billboard, Camera2d, Item, Placement, Polygon, Scene, backend};
use glam::{Mat4, Vec2, Vec3, vec3};

use super::blend::Blending;
use super::draw_calls::{DrawCalls, DrawContext, DrawList};
use super::quad::Quad;
use super::sprite_batch::MIN_BATCH_SPRITES;
use super::tessellator::Tessellator;
use super::{CameraUniform, Quads};
use crate::gpu::Gpu;

impl Quads {
    pub(super) fn add_billboards(&mut self, gpu: &Gpu, scene: &Scene, assets: &Assets) {
        let camera = scene.world.camera;
        let screen = scene.screen();
        let camera_to_world = camera.view().inverse();
        let camera_uniform = CameraUniform {
            to_clip: camera.view_projection(screen.aspect()),
            right: camera_to_world.transform_vector3(Vec3::X),
            pixels_per_unit: screen.pixels().y as f32 / camera.height_at_target(),
            down: camera_to_world.transform_vector3(Vec3::NEG_Y),
            time: scene.time,
            ..CameraUniform::zeroed()
        };
        self.cameras[DrawList::Billboards as usize].write(gpu, &camera_uniform);
        let Self { atlas, draw_calls, params, .. } = self;
        let mut context = DrawContext { gpu, assets, atlas, draw_calls };
        for (shading, _, billboards) in backend::shading_runs(&scene.world) {
            let binding = shading.map(|shading| params.add(assets, shading));
            context.draw_calls.begin(DrawList::Billboards, binding);
            for Billboard { position, sprite, .. } in billboards {
                context.push_sprite(sprite, *position, sprite.position);
            }
        }
    }

    pub(super) fn add_effects(&mut self, gpu: &Gpu, scene: &Scene, assets: &Assets) {
        if backend::screen_effects(scene).is_empty() {
            return;
        }
        let size = scene.screen().pixels();
        let pixel_camera = Camera2d::new(size.as_vec2() / 2.0, size.as_vec2());
        let camera_uniform = uniform_for_2d(pixel_camera.placement(scene.screen()), scene);
        self.cameras[DrawList::Effects as usize].write(gpu, &camera_uniform);
        for shading in backend::screen_effects(scene) {
            self.draw_calls.begin(DrawList::Effects, Some(self.params.add(assets, shading)));
            self.draw_calls.push(Quad::full_screen(size), None);
        }
    }

    /// Adds the scene's HUD if `list` is `Hud`, and otherwise its canvas.
    pub(super) fn add_canvas(
        &mut self,
        gpu: &Gpu,
        list: DrawList,
        scene: &Scene,
        assets: &Assets,
        is_lit: bool,
    ) {
        let canvas = if list == DrawList::Hud { &scene.hud } else { &scene.canvas };
        let transform = canvas.camera.placement(scene.screen());
        self.cameras[list as usize].write(gpu, &uniform_for_2d(transform, scene));
        let scissor_of = |rect: Rect| {
            let [min, max] = [rect.min, rect.max].map(|point| {
                let pixel = point * transform.scale + transform.offset;
                pixel.round().as_uvec2().min(scene.screen().pixels())
            });
            (min.min(max), max)
        };
        if canvas.camera.clip {
            self.scissors[list as usize] = scissor_of(transform.visible);
        }

        let Self { atlas, glyphs, tessellator, draw_calls, sprite_batches, params, .. } = self;
        let mut shading = None;
        let mut blending = Blending::default();
        // A post-processing effect may make the picture under the HUD transparent.
        let is_opaque = scene.backdrop.top.a == 255
            && scene.backdrop.bottom.a == 255
            && (list == DrawList::Canvas || backend::screen_effects(scene).is_empty());
        draw_calls.begin(list, None);
        let context = &mut DrawContext { gpu, assets, atlas, draw_calls };
        let [lower, higher] = backend::sprite_runs_split(canvas, scene.lighting.top_layer);
        // `None` stands between the layers that are lit and those that are not.
        for run in lower.map(Some).chain(is_lit.then_some(None)).chain(higher.map(Some)) {
            let Some((sprites, next_item)) = run else {
                context.draw_calls.end_lit_items();
                continue;
            };
            if sprites.len() >= MIN_BATCH_SPRITES && !context.draw_calls.has_custom_shader() {
                sprite_batches.add(context, sprites);
            } else {
                for sprite in sprites {
                    context.push_sprite(sprite, sprite.position.extend(0.0), Vec2::ZERO);
                }
            }
            match next_item {
                Some(Item::Shape(shape)) => {
                    context.draw_calls.push(Quad::shape(shape, transform.scale), None);
                }
                Some(Item::Label(label)) => {
                    glyphs.add_label(context, label, canvas.text_of(label), transform);
                }
                Some(Item::Polygon(polygon)) => {
                    let points = canvas.points_of(polygon);
                    add_polygon(context.draw_calls, tessellator, polygon, points, transform);
                }
                Some(Item::Panel(panel)) => {
                    let region = context.atlas.region_of(gpu, assets, panel.image);
                    let Some(region) = region else { continue };
                    for slice in backend::panel_slices(panel, region.size) {
                        context.push_sprite(&slice, Vec3::ZERO, slice.position);
                    }
                }
                Some(Item::Clip(rect)) => context.draw_calls.begin_clipped(rect.map(scissor_of)),
                Some(Item::Shading(index)) => {
                    let add_params = |index: usize| params.add(assets, &canvas.shadings()[index]);
                    shading = index.map(add_params);
                    context.draw_calls.begin_blended(list, shading, blending);
                }
                Some(Item::Blend(mode, group)) => {
                    blending = Blending::new(mode, group, is_opaque);
                    context.draw_calls.begin_blended(list, shading, blending);
                }
                _ => {}
            }
        }
    }
}

fn add_polygon(
    draw_calls: &mut DrawCalls,
    tessellator: &mut Tessellator,
    polygon: &Polygon,
    points: &[Vec2],
    transform: Placement,
) {
    let pixels = points.iter().map(|&point| point * transform.scale + transform.offset);
    let [min, max] = tessellator.load(pixels, polygon.closed);
    let width = polygon.stroke.map(|units| units * transform.scale);
    let margin = width.unwrap_or(0.0) / 2.0;
    // A line thinner than a pixel is drawn a pixel wide, and fainter.
    let coverage = width.map_or(1.0, |pixels| pixels.min(1.0));
    let template = Quad::polygon(polygon, [min - margin, max + margin], coverage);
    let push = |triangles| draw_calls.push(template.with_triangles(triangles), None);
    match width {
        Some(pixels) => tessellator.stroke(pixels.max(1.0), polygon.closed, push),
        None => tessellator.fill(push),
    }
}

fn uniform_for_2d(transform: Placement, scene: &Scene) -> CameraUniform {
    let clip_per_pixel = vec3(2.0, -2.0, 0.0) / scene.screen().pixels().as_vec2().extend(1.0);
    let origin = transform.offset.extend(0.0) * clip_per_pixel + vec3(-1.0, 1.0, 0.0);
    CameraUniform {
        to_clip: Mat4::from_translation(origin)
            * Mat4::from_scale((clip_per_pixel * transform.scale).with_z(1.0)),
        right: Vec3::X,
        pixels_per_unit: transform.scale,
        down: Vec3::Y,
        time: scene.time,
        origin: transform.offset,
        padding: Vec2::ZERO,
    }
}
