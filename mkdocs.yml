# The manual as a site. `cargo xtask manual` builds it.
site_name: Melee Kit
site_dir: dist/manual

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.tabs, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: blue grey, accent: deep orange}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: blue grey, accent: deep orange}

markdown_extensions:
  - pymdownx.snippets: {check_paths: true}
  - pymdownx.superfences: {preserve_tabs: true}
  - toc: {permalink: true}

validation:
  omitted_files: warn
  anchors: warn

nav:
  - Home: index.md
  - Tutorials:
      - tutorials/ready-scenes.md
      - tutorials/model-to-fighter.md
      - tutorials/first-hit.md
      - tutorials/online.md
  - Guides:
      - Setting up:
          - guides/fighter.md
          - guides/make-fighter.md
          - guides/editor.md
          - guides/recipes.md
          - guides/troubleshooting.md
      - Attacking:
          - guides/traces.md
          - guides/hits.md
          - guides/combos.md
          - guides/movesets.md
          - guides/finishers.md
          - guides/cues.md
      - Being hit:
          - guides/defence.md
          - guides/damage.md
      - Playing:
          - guides/movement.md
          - guides/lock-on.md
          - guides/camera.md
          - guides/input.md
          - guides/feel.md
      - A whole game:
          - guides/enemies.md
          - guides/snapshots.md
          - guides/performance.md
          - guides/demo.md
  - Reference:
      - Classes:
          - reference/classes/README.md
          - reference/classes/AttackTraceNotify.md
          - reference/classes/CombatAuthoring.md
          - reference/classes/CombatBrain.md
          - reference/classes/CombatCamera.md
          - reference/classes/CombatCharacterBody.md
          - reference/classes/CombatCondition.md
          - reference/classes/CombatCue.md
          - reference/classes/CombatEffect.md
          - reference/classes/CombatEncounter.md
          - reference/classes/CombatFeedback.md
          - reference/classes/CombatFinisher.md
          - reference/classes/CombatGuard.md
          - reference/classes/CombatHit.md
          - reference/classes/CombatHurtbox.md
          - reference/classes/CombatLockPoint.md
          - reference/classes/CombatMove.md
          - reference/classes/CombatMoveset.md
          - reference/classes/CombatNetwork.md
          - reference/classes/CombatPhase.md
          - reference/classes/CombatPlayerInput.md
          - reference/classes/CombatProjectile.md
          - reference/classes/CombatReaction.md
          - reference/classes/CombatRecorder.md
          - reference/classes/CombatSpawner.md
          - reference/classes/CombatSquad.md
          - reference/classes/CombatStatus.md
          - reference/classes/CombatTrail.md
          - reference/classes/CombatVitals.md
          - reference/classes/CombatWave.md
          - reference/classes/CombatWindow.md
          - reference/classes/CombatWorld.md
          - reference/classes/LockOnComponent.md
          - reference/classes/MeleeWeapon.md
      - reference/move-library.md
      - reference/limits.md
      - reference/platforms.md
      - reference/compatibility.md
      - Changelog: reference/changelog.md
  - Internals:
      - internals/architecture.md
      - internals/development.md
      - internals/packaging.md
      - internals/accuracy.md
      - internals/art.md
