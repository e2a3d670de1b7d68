-- Usage: love examples/hosts/love DECLARATIONS [PICTURE.png]
-- A map of a world that the arrow keys scroll. With PICTURE.png, it saves the first frame and exits.
-- DECLARATIONS is biomeblend.h after the C preprocessor.
local ffi = require("ffi")
local bb = ffi.load("biomeblend")

local SIDE, STEP, PIXELS_A_CELL = 259, 12, 2

local format = {
  {"VertexPosition", "float", 3}, {"Normal", "float", 3}, {"Tint", "float", 3}, {"WaterDepth", "float", 1},
}
ffi.cdef("typedef struct { float position[3], normal[3], tint[3], water_depth[1]; } vertex;")

local shader_source = [[
varying vec3 normal, tint;
varying float water_depth;

#ifdef VERTEX
attribute vec3 Normal, Tint;
attribute float WaterDepth;

vec4 position(mat4 transform, vec4 place) {
    normal = Normal;
    tint = Tint;
    water_depth = WaterDepth;
    return transform * vec4(place.xz, 0.0, 1.0);
}
#else
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
    vec3 ground = tint * (0.1 + 0.8 * max(0.0, dot(normal, vec3(-0.6, 0.6, -0.5))));
    vec3 lit = mix(ground, vec3(0.01, 0.07, 0.2), water_depth / (water_depth + 3.0));
    return vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);
}
#endif
]]

local context, failure, grid, bytes, mesh, shader, picture_path

local function check(result)
  if result ~= bb.BB_OK then error(ffi.string(failure.message), 2) end
end

local function create_context()
  local made = ffi.new("bb_context *[1]")
  check(bb.bb_context_create(ffi.new("bb_context_desc", {seed = 42}), made, failure))
  context = ffi.gc(made[0], bb.bb_context_destroy)
  check(bb.bb_register_builtin_biomes(context, failure))
  check(bb.bb_load_preset(context, "continent", failure))
end

local function create_mesh()
  local indices = {}
  for z = 0, SIDE - 2 do
    for x = 1, SIDE - 1 do
      for _, corner in ipairs({0, SIDE, 1, 1, SIDE, SIDE + 1}) do indices[#indices + 1] = z * SIDE + x + corner end
    end
  end
  mesh = love.graphics.newMesh(format, SIDE * SIDE, "triangles", "dynamic")
  mesh:setVertexMap(indices)
  bytes = love.data.newByteData(SIDE * SIDE * ffi.sizeof("vertex"))
end

-- One call writes every vertex into LÖVE's memory, in the mesh's own layout.
local function fill_mesh()
  local first = ffi.cast("vertex *", bytes:getFFIPointer())
  local function stream(name) return {data = first[name], stride = ffi.sizeof("vertex")} end
  local streams = ffi.new("bb_streams", {
    capacity = SIDE * SIDE,
    positions = stream("position"), normals = stream("normal"),
    tints = stream("tint"), water_depths = stream("water_depth"),
  })
  check(bb.bb_fill_grid(context, grid, streams, failure))
  mesh:setVertices(bytes)
end

function love.load(arguments)
  assert(arguments[1], "name the file of declarations")
  local declarations = assert(io.open(arguments[1]))
  ffi.cdef(declarations:read("*a"))
  declarations:close()
  picture_path = arguments[2]
  failure = ffi.new("bb_error")
  grid = ffi.new("bb_grid", {first_x = -129, first_z = -129, count_x = SIDE, count_z = SIDE, step = STEP})
  shader = love.graphics.newShader(shader_source)
  create_context()
  create_mesh()
  fill_mesh()
end

function love.update()
  local function held(key) return love.keyboard.isDown(key) and 2 or 0 end
  local dx, dz = held("right") - held("left"), held("down") - held("up")
  if dx == 0 and dz == 0 then return end
  grid.first_x, grid.first_z = grid.first_x + dx, grid.first_z + dz
  fill_mesh()
end

local function save_and_quit(picture)
  local file = assert(io.open(picture_path, "wb"))
  assert(file:write(picture:encode("png"):getString()))
  assert(file:close())
  love.event.quit()
end

function love.draw()
  love.graphics.setShader(shader)
  -- The mesh starts a cell outside the window, and half a pixel puts its vertices on pixel centres.
  love.graphics.draw(mesh, 0.5 - PIXELS_A_CELL, 0.5 - PIXELS_A_CELL, 0, PIXELS_A_CELL / STEP)
  if picture_path then love.graphics.captureScreenshot(save_and_quit) end
end
