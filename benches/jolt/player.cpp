// Plays a scene with Jolt's CharacterVirtual. It reads what `describe` in main.rs writes, and prints a `Lap` for
// the empty world and then one for the crowd, as often as its argument says.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>
#include <iostream>
#include <string>
#include <vector>

using namespace JPH;

// These are as in tick/walker.rs and main.rs.
constexpr float DT = 1.0f / 60.0f, GRAVITY = 20.0f, SKIN = 0.02f, STEP = 0.3f;
constexpr size_t STRETCH = 10;

// The level has a tree of its own. Characters meet everything but each other, as ours do by default.
enum Layer : ObjectLayer { Level, Moving, Characters };

struct Trees final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 2; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(layer != Level); }
};

struct TreeFilter final : ObjectVsBroadPhaseLayerFilter {
    bool ShouldCollide(ObjectLayer layer, BroadPhaseLayer tree) const override {
        return layer != Level || tree != BroadPhaseLayer(0);
    }
};

struct PairFilter final : ObjectLayerPairFilter {
    bool ShouldCollide(ObjectLayer a, ObjectLayer b) const override { return a != b || a == Moving; }
};

struct Scene {
    RefConst<Shape> figure;
    std::vector<BodyCreationSettings> solids;
    std::vector<Vec3> starts, runs;
};

Vec3 read_vector() {
    float x, y, z;
    std::cin >> x >> y >> z;
    return Vec3(x, y, z);
}

Scene read_scene() {
    Scene scene;
    TriangleList triangles;
    auto add = [&](const Shape *shape, Vec3 at, Quat turn) {
        scene.solids.emplace_back(shape, at, turn, EMotionType::Static, Level);
    };
    for (std::string word; std::cin >> word;) {
        Vec3 first = read_vector();
        if (word == "capsule") scene.figure = new CapsuleShape(first.GetY() - first.GetX(), first.GetX());
        if (word == "box") scene.figure = new BoxShape(first);
        if (word == "start") scene.starts.push_back(first);
        if (word == "run") scene.runs.push_back(first);
        if (word != "cuboid" && word != "triangle") continue;
        Vec3 second = read_vector(), third = read_vector();
        if (word == "triangle") triangles.emplace_back(first, second, third);
        if (word == "cuboid") add(new BoxShape(first), second, Quat::sRotation(Vec3::sAxisY(), third.GetY()));
    }
    if (!triangles.empty()) add(MeshShapeSettings(triangles).Create().Get(), Vec3::sZero(), Quat::sIdentity());
    return scene;
}

struct Walker {
    Ref<CharacterVirtual> character;
    float rise = 0;
};

Walker spawn(PhysicsSystem &world, const Shape *figure, Vec3 sole) {
    CharacterVirtualSettings settings;
    settings.mShape = settings.mInnerBodyShape = figure;
    settings.mInnerBodyLayer = Characters;
    settings.mCharacterPadding = SKIN;
    settings.mMaxSlopeAngle = DegreesToRadians(45.0f);
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), 0.5f);
    // Jolt lifts the shape by its padding, so the skin is not added here.
    Vec3 middle = sole + Vec3(0, figure->GetLocalBounds().GetExtent().GetY(), 0);
    return {new CharacterVirtual(&settings, middle, Quat::sIdentity(), 0, &world)};
}

void lap(const Scene &scene, const std::vector<Vec3> &starts) {
    static TempAllocatorImpl scratch(16 << 20);
    static JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
    Trees trees;
    TreeFilter tree_filter;
    PairFilter pair_filter;
    PhysicsSystem world;
    world.Init(4096, 0, 1024, 1024, trees, tree_filter, pair_filter);
    for (const auto &solid : scene.solids) world.GetBodyInterface().CreateAndAddBody(solid, EActivation::DontActivate);
    BodyCreationSettings bystander(new SphereShape(0.5f), Vec3(0, 500, 0), Quat::sIdentity(), EMotionType::Kinematic, Moving);
    bystander.mLinearVelocity = Vec3::sAxisX();
    world.GetBodyInterface().CreateAndAddBody(bystander, EActivation::Activate);
    std::vector<Walker> crowd;
    for (Vec3 sole : starts) crowd.push_back(spawn(world, scene.figure, sole));
    world.OptimizeBroadPhase();
    world.Update(DT, 1, &scratch, &jobs);

    CharacterVirtual::ExtendedUpdateSettings gait;
    gait.mStickToFloorStepDown = Vec3(0, -STEP, 0);
    gait.mWalkStairsStepUp = Vec3(0, STEP, 0);
    auto seen_trees = world.GetDefaultBroadPhaseLayerFilter(Characters);
    auto seen_layers = world.GetDefaultLayerFilter(Characters);
    float metres = 0;
    for (size_t first = 0; first < scene.runs.size(); first += STRETCH) {
        auto started = std::chrono::steady_clock::now();
        for (size_t tick = first; tick < first + STRETCH; tick++) {
            for (auto &[character, rise] : crowd) {
                Vec3 from = character->GetPosition();
                rise = (character->GetGroundState() == CharacterBase::EGroundState::OnGround ? 0 : rise) - GRAVITY * DT;
                character->SetLinearVelocity(scene.runs[tick] + Vec3(0, rise, 0));
                character->ExtendedUpdate(DT, Vec3(0, -GRAVITY, 0), gait, seen_trees, seen_layers, {}, {}, scratch);
                metres += ((character->GetPosition() - from) * Vec3(1, 0, 1)).Length();
            }
            world.Update(DT, 1, &scratch, &jobs);
        }
        std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - started).count() << ' ';
    }
    std::cout << metres << '\n';
}

int main(int, char **arguments) {
    std::ios::sync_with_stdio(false);
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory();
    RegisterTypes();
    Scene scene = read_scene();
    for (int laps = std::stoi(arguments[1]); laps > 0; laps--) {
        lap(scene, {});
        lap(scene, scene.starts);
    }
}
