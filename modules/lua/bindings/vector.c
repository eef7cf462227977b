// Vectors of two or three numbers, and the four of a rotation.
#include "bindings.h"

#include <tenon/transform.h>

const char *const axis_names[MAX_VECTOR_PARTS] = {"x", "y", "z", "w"};

vector *push_vector(lua_State *lua, const double *parts, uint32_t size, int user_values) {
    vector *v = lua_newuserdatauv(lua, sizeof *v + size * sizeof *parts, user_values);
    *v = (vector){.kind = VECTOR_OBJECT, .size = (uint8_t)size};
    for (uint32_t i = 0; i < size; i++) v->parts[i] = parts[i];
    lua_rawgeti(lua, LUA_REGISTRYINDEX, package_of(lua)->vector_metatable);
    lua_setmetatable(lua, -2);
    return v;
}

int make_vector(lua_State *lua) {
    const double parts[] = {luaL_optnumber(lua, 1, 0), luaL_optnumber(lua, 2, 0), luaL_optnumber(lua, 3, 0)};
    push_vector(lua, parts, lua_isnoneornil(lua, 3) ? 2 : 3, 0);
    return 1;
}

// Which part the second argument names. Any other key gives a number past the last.
static uint64_t axis_of(lua_State *lua) {
    const void *const *keys = package_of(lua)->axis_keys;
    const void *key = lua_topointer(lua, 2);
    for (uint32_t axis = 0; axis < MAX_VECTOR_PARTS; axis++) {
        if (key == keys[axis]) return axis;
    }
    return key ? UINT64_MAX : (uint64_t)lua_tointeger(lua, 2) - 1;
}

// The upvalue is the table of methods.
static int read_part(lua_State *lua) {
    const vector *v = lua_touserdata(lua, 1);
    const uint64_t axis = axis_of(lua);
    if (axis < v->size) lua_pushnumber(lua, v->parts[axis]);
    else lua_rawget(lua, lua_upvalueindex(1));
    return 1;
}

// The field's other parts may have changed since the vector was read, and stay as they are.
static void write_through(lua_State *lua, const vector *v, uint64_t axis, double part) {
    const tn_host *host = sandbox_of(lua)->host;
    if (v->field) {
        const void *component = tn_get(host, v->entity, v->component);
        if (!component) return;
        double *parts = tn_field_in(v->field, component);
        if (is_in_range(v->field, part)) {
            parts[axis] = part;
            return;
        }
        push_vector(lua, parts, v->size, 0)->parts[axis] = part;
        store_field(lua, -1, v->field, parts, v->component);
        return;
    }
    enum { VIEW = 4, KEY, CURRENT };
    lua_getiuservalue(lua, 1, 1);
    lua_getiuservalue(lua, 1, 2);
    lua_pushvalue(lua, KEY);
    lua_gettable(lua, VIEW);
    vector *current = to_object(lua, CURRENT, VECTOR_OBJECT);
    if (!current) return;
    current->parts[axis] = part;
    write_view(lua, VIEW, KEY, CURRENT);
}

static int write_part(lua_State *lua) {
    vector *v = lua_touserdata(lua, 1);
    const uint64_t axis = axis_of(lua);
    if (axis >= v->size) refuse(lua, "this vector has no part \"%s\"", push_text(lua, 2, NULL));
    if (lua_type(lua, 3) != LUA_TNUMBER) {
        refuse(lua, "a vector's %s must be a number, not a %s", axis_names[axis], luaL_typename(lua, 3));
    }
    const double part = lua_tonumber(lua, 3);
    if (v->callback == runtime_of(lua)->callback) write_through(lua, v, axis, part);
    v->parts[axis] = part;
    return 0;
}

static const vector *check_vector(lua_State *lua, int index) {
    const vector *v = to_object(lua, index, VECTOR_OBJECT);
    luaL_argexpected(lua, v, index, "vector");
    return v;
}

// The first two arguments, part by part. A number stands for each part.
typedef struct operands {
    uint32_t size;
    double left[MAX_VECTOR_PARTS], right[MAX_VECTOR_PARTS];
} operands;

static void read_operand(lua_State *lua, int index, uint32_t size, double *parts) {
    const vector *v = to_object(lua, index, VECTOR_OBJECT);
    if (v && v->size != size) refuse(lua, "cannot combine vectors of %u and %u parts", size, v->size);
    if (!v && lua_type(lua, index) != LUA_TNUMBER) {
        refuse(lua, "expected a vector or a number, not a %s", luaL_typename(lua, index));
    }
    for (uint32_t i = 0; i < size; i++) parts[i] = v ? v->parts[i] : lua_tonumber(lua, index);
}

static void read_operands(lua_State *lua, operands *both) {
    *both = (operands){.size = check_vector(lua, to_object(lua, 1, VECTOR_OBJECT) ? 1 : 2)->size};
    read_operand(lua, 1, both->size, both->left);
    read_operand(lua, 2, both->size, both->right);
}

static int combine(lua_State *lua, char operation) {
    operands both;
    read_operands(lua, &both);
    for (uint32_t i = 0; i < both.size; i++) {
        if (operation == '+') both.left[i] += both.right[i];
        else if (operation == '-') both.left[i] -= both.right[i];
        else if (operation == '*') both.left[i] *= both.right[i];
        else both.left[i] /= both.right[i];
    }
    push_vector(lua, both.left, both.size, 0);
    return 1;
}

static int add(lua_State *lua) { return combine(lua, '+'); }
static int subtract(lua_State *lua) { return combine(lua, '-'); }
static int multiply(lua_State *lua) { return combine(lua, '*'); }
static int divide(lua_State *lua) { return combine(lua, '/'); }

static int negate(lua_State *lua) {
    lua_settop(lua, 1);
    lua_pushnumber(lua, -1);
    return multiply(lua);
}

static int equals(lua_State *lua) {
    const vector *a = to_object(lua, 1, VECTOR_OBJECT);
    const vector *b = to_object(lua, 2, VECTOR_OBJECT);
    bool same = a && b && a->size == b->size;
    for (uint32_t i = 0; same && i < a->size; i++) same = a->parts[i] == b->parts[i];
    lua_pushboolean(lua, same);
    return 1;
}

static int count_parts(lua_State *lua) {
    lua_pushinteger(lua, check_vector(lua, 1)->size);
    return 1;
}

static int describe(lua_State *lua) {
    const vector *v = check_vector(lua, 1);
    for (uint32_t i = 0; i < v->size; i++) lua_pushfstring(lua, i ? ", %f" : "(%f", v->parts[i]);
    lua_pushliteral(lua, ")");
    lua_concat(lua, v->size + 1);
    return 1;
}

static double dot_product(const double *a, const double *b, uint32_t size) {
    double sum = 0;
    for (uint32_t i = 0; i < size; i++) sum += a[i] * b[i];
    return sum;
}

static double length_of(const double *parts, uint32_t size) { return sqrt(dot_product(parts, parts, size)); }

static int length(lua_State *lua) {
    const vector *v = check_vector(lua, 1);
    lua_pushnumber(lua, length_of(v->parts, v->size));
    return 1;
}

static int dot(lua_State *lua) {
    operands both;
    read_operands(lua, &both);
    lua_pushnumber(lua, dot_product(both.left, both.right, both.size));
    return 1;
}

static int distance(lua_State *lua) {
    operands both;
    read_operands(lua, &both);
    for (uint32_t i = 0; i < both.size; i++) both.left[i] -= both.right[i];
    lua_pushnumber(lua, length_of(both.left, both.size));
    return 1;
}

static vector *push_copy(lua_State *lua) {
    const vector *v = check_vector(lua, 1);
    return push_vector(lua, v->parts, v->size, 0);
}

static int copy(lua_State *lua) {
    push_copy(lua);
    return 1;
}

static int normalized(lua_State *lua) {
    vector *v = push_copy(lua);
    const double size = length_of(v->parts, v->size);
    for (uint32_t i = 0; size > 0 && i < v->size; i++) v->parts[i] /= size;
    return 1;
}

static int angle(lua_State *lua) {
    const vector *v = check_vector(lua, 1);
    lua_pushnumber(lua, atan2(v->parts[1], v->parts[0]) / TN_RADIANS_PER_DEGREE);
    return 1;
}

static int rotated(lua_State *lua) {
    const double degrees = luaL_checknumber(lua, 2);
    vector *v = push_copy(lua);
    const tn_vec2 turned = tn_vec2_rotate((tn_vec2){v->parts[0], v->parts[1]}, degrees);
    v->parts[0] = turned.x;
    v->parts[1] = turned.y;
    return 1;
}

void open_vectors(lua_State *lua) {
    static const luaL_Reg metamethods[] = {
        {"__newindex", write_part},
        {"__add", add},
        {"__sub", subtract},
        {"__mul", multiply},
        {"__div", divide},
        {"__unm", negate},
        {"__eq", equals},
        {"__len", count_parts},
        {"__tostring", describe},
        {"__copy", copy},
        {0},
    };
    static const luaL_Reg methods[] = {
        {"angle", angle},       {"copy", copy},
        {"distance", distance}, {"dot", dot},
        {"length", length},     {"normalized", normalized},
        {"rotated", rotated},   {0},
    };
    package *home = package_of(lua);
    push_sealed_metatable(lua, "vector", metamethods);
    luaL_newlib(lua, methods);
    lua_pushcclosure(lua, read_part, 1);
    lua_setfield(lua, -2, "__index");
    home->vector_metatable = luaL_ref(lua, LUA_REGISTRYINDEX);

    for (uint32_t axis = 0; axis < MAX_VECTOR_PARTS; axis++) {
        lua_pushstring(lua, axis_names[axis]);
        home->axis_keys[axis] = lua_topointer(lua, -1);
        luaL_ref(lua, LUA_REGISTRYINDEX);
    }
}
