//! Drawing to a texture: one clock face, shown as a sprite and on every side of a cube.
use coinop::prelude::*;

struct Look {
    face: Handle<Image>,
    cube: Handle<Model>,
}
impl View<()> for Look {
    fn new(_: &Sim<()>, assets: &mut Assets) -> Result<Self> {
        let cube = Model::new(Mesh::cuboid(Vec3::splat(2.0)), Material::default());
        Ok(Look {
            face: assets.insert("face", Image::default()),
            cube: assets.insert("cube", cube),
        })
    }
    fn draw(&self, frame: &Frame<()>, scene: &mut Scene) {
        // This is a whole scene of its own, whose canvas is in the texture's pixels.
        let face = scene.draw_to(self.face, uvec2(256, 256));
        let (middle, ink) = (vec2(128.0, 128.0), Colour::hex(0x2b2350));
        face.backdrop = Backdrop::plain(Colour::hex(0xff8a5c));
        face.canvas.circle(middle, 112.0, Colour::hex(0xfff3d6));
        face.canvas
            .text(format_args!("{:.1}", frame.time), vec2(128.0, 185.0))
            .size(44.0)
            .colour(ink);
        face.canvas.line(middle, middle + Vec2::from_angle(frame.time * 3.0) * 95.0, 10.0, ink);

        scene.canvas.sprite(self.face, vec2(-330.0, 0.0));
        scene.world.camera =
            Camera3d::new(vec3(-1.0, 4.0, 7.0), vec3(-1.0, 0.0, 0.0), Lens::Orthographic(5.0));
        let turn = Quat::from_rotation_y(frame.time * 0.4);
        scene.world.model(self.cube, Vec3::ZERO).rotate(turn).texture(self.face);
    }
}
fn main() -> ExitCode {
    coinop::play::<(), Look>("Texture", Source::default())
}
