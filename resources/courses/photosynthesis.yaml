# This course is model-written and has not yet been reviewed by a teacher.
title: Photosynthesis
description: How plants make their own food and what they do with it, for ages 13 to 16.
settings:
  word_bank: yes

relations:
  # Vague relations. Using one in place of another relation is never marked wrong.
  needs:
    aliases: [requires, uses, depends on, relies on, must have]
    inverse: [is needed for, is needed by, is required for, is used by, is used in, is used for, is essential for]
    distinct: no
  affects:
    aliases: [influences, has an effect on, changes, limits, can limit]
    inverse: [is affected by, is influenced by, is limited by, varies with]
    distinct: no
  controls:
    aliases: [regulates, is in charge of]
    inverse: [is controlled by, is regulated by]
    distinct: no
  measures:
    aliases: [is a measure of, describes, tells us about]
    inverse: [is measured by, is described by]
    distinct: no
  is used to make:
    aliases: [is turned into, is converted into, is converted to, is changed into, is needed to make, becomes]
    inverse: [is made from, is made using, is formed from, is built from]
    inherited: no
    distinct: no
  lets through:
    aliases: [allows through, lets pass, is an opening for]
    inverse: [passes through, moves through, goes through, diffuses through, enters through, leaves through]
    distinct: no

  # Sharp relations.
  produces:
    aliases: [makes, creates, forms, generates, yields]
    inverse: [is produced by, is made by, is a product of, is formed by, is produced in, is made in]
    overlaps: [releases, supplies, increases, stores, is a part of]
  uses up:
    aliases: [consumes, has as a reactant, has as a raw material]
    inverse: [is used up by, is used up in, is consumed by, is a reactant in, is a reactant of, is a raw material for]
    overlaps: [absorbs, reduces, increases, supplies, is a part of]
  absorbs:
    aliases: [takes in, takes up, soaks up, captures, traps, collects]
    inverse: [is absorbed by, is taken in by, is taken up by, is captured by, is trapped by]
    overlaps: [transports, stores, supplies, reduces, increases, is a part of]
  releases:
    aliases: [gives out, gives off, lets out, emits, loses]
    inverse: [is released by, is given out by, is given off by, is lost by]
    overlaps: [supplies, transports, is a part of]
  supplies:
    aliases: [provides, gives, is a source of, is the source of]
    inverse: [is supplied by, is provided by, comes from]
    overlaps: [transports, stores, increases, is a kind of, is a part of]
  transports:
    aliases: [carries, moves, conducts, delivers, distributes]
    inverse: [is transported by, is carried by, is transported in, is carried in, travels in, travels through, moves by]
    overlaps: [stores, is a part of]
  stores:
    aliases: [is a store of, holds, keeps]
    inverse: [is stored in, is stored by, is stored as, is held in]
    overlaps: [releases, is a part of]
  carries out:
    aliases: [does, performs, undergoes, can carry out]
    inverse: [is carried out by, is done by, is performed by]
    overlaps: [takes place in, supplies, increases, is a part of]
  takes place in:
    aliases: [happens in, occurs in, goes on in, takes place inside]
    inverse: [is the site of, is the place for, is the location of]
    overlaps: [supplies, is a part of]
  increases:
    aliases: [raises, speeds up, boosts, pushes up]
    inverse: [is increased by, is raised by, is speeded up by, is sped up by, rises with, increases with]
  reduces:
    aliases: [lowers, decreases, slows, slows down, cuts, cuts down]
    inverse: [is reduced by, is lowered by, is slowed by, falls with, decreases with]
  tests for:
    aliases: [detects, is a test for, is the test for, is used to test for, shows the presence of]
    inverse: [is detected by, is tested for with, is detected with, is identified by]
    overlaps: [absorbs, uses up]
    inherited: no
    complete: yes

concepts:
  # Making food
  photosynthesis:
    topic: Making food
    aliases: [photosynthesising, photosynthesizing, photosynthesise, photosynthesize]
    description: The way that plants and algae use light to build sugar from simple substances.
    needs_all: [carbon dioxide, water, light]
  endothermic reaction:
    topic: Making food
    mention: an endothermic reaction
    aliases: [endothermic, endothermic process]
    description: A chemical change that takes in energy from its surroundings.
  producer:
    topic: Making food
    mention: a producer
    aliases: [autotroph, primary producer]
    description: A living thing that makes its own food and so starts a food chain.
    needs_any: [plant, alga]
  plant:
    topic: Making food
    mention: a plant
    aliases: [green plant]
    description: A many-celled living thing such as a grass, a fern or a tree.
  alga:
    topic: Making food
    mention: an alga
    aliases: [algae]
    description: A simple living thing, such as a seaweed, that has chlorophyll but no true roots or leaves.
  food:
    topic: Making food
    aliases: [foodstuff]
    description: Material that a living thing can use as fuel and to build its body.
  sun:
    topic: Making food
    mention: the Sun
    description: The star that lights and warms the Earth.
  light:
    topic: Making food
    aliases: [sunlight, light energy, sunshine, daylight]
    description: Radiation that our eyes can see.
  chlorophyll:
    topic: Making food
    aliases: [chlorophyl]
    description: The substance that makes leaves green.
  carbon dioxide:
    topic: Making food
    aliases: [CO2, CO₂, carbon dioxide gas]
    description: A gas whose molecules each have one carbon atom and two oxygen atoms.
  water:
    topic: Making food
    aliases: [H2O, H₂O]
    description: The liquid whose molecules each have two hydrogen atoms and one oxygen atom.
  glucose:
    topic: Making food
    aliases: [C6H12O6, C₆H₁₂O₆, dextrose]
    description: A simple sugar with six carbon atoms in each molecule.
  oxygen:
    topic: Making food
    aliases: [O2, O₂, oxygen gas]
    description: The gas that makes up about a fifth of the air.
  air:
    topic: Making food
    mention: the air
    aliases: [atmosphere]
    description: The mixture of gases around the Earth.
  limewater:
    topic: Making food
    aliases: [calcium hydroxide solution]
    description: A clear liquid that turns milky when you breathe out through it.
  glowing splint:
    topic: Making food
    mention: a glowing splint
    aliases: [glowing spill, glowing splint test]
    description: A smouldering strip of wood that one gas will relight.

  # Leaves and cells
  plant organ:
    topic: Leaves and cells
    mention: a plant organ
    aliases: [organ]
    description: A structure in which several tissues work together to do a job for a plant.
  leaf:
    topic: Leaves and cells
    mention: a leaf
    aliases: [leaves]
    description: A thin, flat, green blade that grows from a stem.
  plant cell:
    topic: Leaves and cells
    mention: a plant cell
    aliases: [cell of a plant]
    description: One of the tiny, walled, living units that a plant is built from.
  palisade cell:
    topic: Leaves and cells
    mention: a palisade cell
    aliases: [palisade mesophyll cell]
    description: One of the tall, closely packed cells near the top of a leaf.
  guard cell:
    topic: Leaves and cells
    mention: a guard cell
    aliases: [stomatal guard cell]
    description: One of a pair of curved cells that swell and shrink around a pore.
  organelle:
    topic: Leaves and cells
    mention: an organelle
    aliases: [cell organelle]
    description: A tiny structure with a job of its own inside a cell.
  chloroplast:
    topic: Leaves and cells
    mention: a chloroplast
    description: A small green body inside some cells, where sugar is made.
  mitochondrion:
    topic: Leaves and cells
    mention: a mitochondrion
    aliases: [mitochondria]
    description: A small body inside a cell, where oxygen is used to release energy from food.
  cell wall:
    topic: Leaves and cells
    mention: a cell wall
    aliases: [plant cell wall]
    description: The tough outer layer that gives a plant cell its shape.
  stoma:
    topic: Leaves and cells
    mention: a stoma
    aliases: [stomata, stomate, leaf pore]
    description: A tiny pore that can open and close, usually on the underside of a leaf.
  waxy cuticle:
    topic: Leaves and cells
    mention: the waxy cuticle
    aliases: [cuticle, waxy layer]
    description: The thin, clear, waterproof coat on a leaf.
  diffusion:
    topic: Leaves and cells
    aliases: [diffusing]
    description: The spreading of particles from where they are more concentrated to where they are less so.

  # Water and transport
  root:
    topic: Water and transport
    mention: a root
    aliases: [plant root]
    description: The part of a plant that grows down into the ground and anchors it.
  stem:
    topic: Water and transport
    mention: a stem
    aliases: [plant stem]
    description: The part of a plant that holds up its leaves and flowers.
  root hair cell:
    topic: Water and transport
    mention: a root hair cell
    aliases: [root hair]
    description: A cell with a long, thin outgrowth that reaches between grains of soil.
  soil:
    topic: Water and transport
    mention: the soil
    aliases: [ground]
    description: The mixture of broken rock and rotted remains that covers much of the land.
  mineral ion:
    topic: Water and transport
    mention: a mineral ion
    aliases: [mineral, mineral salt, mineral nutrient]
    description: A simple, dissolved, charged particle that a plant needs in small amounts to stay healthy.
  nitrate:
    topic: Water and transport
    aliases: [nitrate ion, NO3]
    description: The dissolved form in which plants get most of their nitrogen.
  magnesium:
    topic: Water and transport
    aliases: [magnesium ion, Mg]
    description: A metal element without which leaves turn yellow between their veins.
  xylem:
    topic: Water and transport
    aliases: [xylem vessel, xylem tissue, xylem tube]
    description: Hollow tubes of dead cells in which liquid flows up from the roots.
  phloem:
    topic: Water and transport
    aliases: [phloem tube, phloem tissue, phloem vessel]
    description: Tubes of living cells in which sugary sap flows up or down a plant.
  transpiration:
    topic: Water and transport
    aliases: [transpiring]
    description: The loss of water vapour from the leaves of a plant.
    needs_all: [stoma, water]
  osmosis:
    topic: Water and transport
    aliases: [osmotic flow]
    description: The net movement of water through a partly permeable membrane into a stronger solution.

  # Using glucose
  respiration:
    topic: Using glucose
    aliases: [aerobic respiration, cellular respiration, cell respiration, respiring, respire]
    description: The reactions in living cells that release energy from sugar, normally using oxygen.
    needs_all: [glucose, oxygen]
  exothermic reaction:
    topic: Using glucose
    mention: an exothermic reaction
    aliases: [exothermic, exothermic process]
    description: A chemical change that gives out energy to its surroundings.
  energy:
    topic: Using glucose
    aliases: [usable energy]
    description: What must be transferred to make anything move, warm up or grow, measured in joules.
  carbohydrate:
    topic: Using glucose
    mention: a carbohydrate
    aliases: [carb, saccharide]
    description: A sugar, or a larger molecule built by joining sugars together.
  sugar:
    topic: Using glucose
    mention: a sugar
    aliases: [sugar molecule]
    description: Any small, sweet carbohydrate that dissolves in water.
  starch:
    topic: Using glucose
    aliases: [plant starch]
    description: The insoluble chains of sugar that fill a potato or a grain of rice.
  cellulose:
    topic: Using glucose
    aliases: [cellulose fibre, cellulose fiber]
    description: The strong, straight chains of sugar that make up cotton and paper.
  sucrose:
    topic: Using glucose
    aliases: [table sugar, cane sugar]
    description: The soluble double sugar found in plant sap.
  amino acid:
    topic: Using glucose
    mention: an amino acid
    aliases: [amino acid molecule]
    description: One of about twenty small nitrogen-containing molecules that cells join into long chains.
  protein:
    topic: Using glucose
    mention: a protein
    aliases: [protein molecule]
    description: A large molecule made of a folded chain of amino acids.
  growth:
    topic: Using glucose
    aliases: [plant growth, growing]
    description: A lasting increase in the size and mass of a living thing.
  iodine solution:
    topic: Using glucose
    aliases: [iodine, iodine test]
    description: An orange-brown liquid that turns blue-black on a slice of potato.
  Benedict's solution:
    topic: Using glucose
    aliases: [Benedict's reagent, Benedict's test, Benedict's]
    description: A blue liquid that turns orange or brick red when heated with some sugars.

  # Rate and limiting factors
  rate of photosynthesis:
    topic: Rate and limiting factors
    mention: the rate of photosynthesis
    aliases: [photosynthesis rate, photosynthetic rate, speed of photosynthesis]
    description: How much sugar or oxygen a plant makes in a set time.
  limiting factor:
    topic: Rate and limiting factors
    mention: a limiting factor
    aliases: [rate-limiting factor]
    description: A condition that holds a process back when it is in short supply.
  light intensity:
    topic: Rate and limiting factors
    aliases: [brightness, intensity of light, light level, amount of light]
    description: How brightly a surface is lit.
  carbon dioxide concentration:
    topic: Rate and limiting factors
    aliases: [CO2 concentration, concentration of carbon dioxide, carbon dioxide level, CO2 level]
    description: How much carbon dioxide there is in a set volume of air or water.
  temperature:
    topic: Rate and limiting factors
    aliases: [temp]
    description: How hot or cold something is.
  distance from the lamp:
    topic: Rate and limiting factors
    aliases: [lamp distance, distance from the light, distance from the light source]
    description: How far a plant is from the bulb that lights it in an experiment.
  enzyme:
    topic: Rate and limiting factors
    mention: an enzyme
    aliases: [biological catalyst]
    description: A molecule that speeds up one reaction in a living thing without being used up.
  denaturation:
    topic: Rate and limiting factors
    aliases: [denaturing, enzyme denaturation]
    description: A protein losing its shape, for example through great heat, so that it stops working.
  greenhouse:
    topic: Rate and limiting factors
    mention: a greenhouse
    aliases: [glasshouse]
    description: A building with clear walls and a clear roof for growing crops.

links:
  # Making food
  - [photosynthesis, uses up, carbon dioxide]
  - [photosynthesis, uses up, water]
  - [photosynthesis, produces, glucose]
  - [photosynthesis, produces, oxygen]
  - [photosynthesis, produces, food]
  - [photosynthesis, needs, carbon dioxide]
  - [photosynthesis, needs, water]
  - [photosynthesis, needs, light]
  - [photosynthesis, needs, chlorophyll]
  - [photosynthesis, is a kind of, endothermic reaction]
  - [endothermic reaction, absorbs, energy]
  - [producer, carries out, photosynthesis]
  - [producer, produces, food]
  - [producer, needs, food]
  - [plant, is a kind of, producer]
  - [alga, is a kind of, producer]
  - [plant, carries out, photosynthesis]
  - [plant, needs, light]
  - [plant, needs, water]
  - [plant, needs, carbon dioxide]
  - [plant, produces, glucose]
  - [glucose, is a kind of, food]
  - [glucose, is used to make, food]
  - [sun, supplies, light]
  - [light, supplies, energy]
  - [chlorophyll, absorbs, light]
  - [carbon dioxide, is a part of, air]
  - [oxygen, is a part of, air]
  - [air, supplies, carbon dioxide]
  - [air, supplies, oxygen]
  - [limewater, tests for, carbon dioxide]
  - [glowing splint, tests for, oxygen]

  # Leaves and cells
  - [plant organ, is a part of, plant]
  - [leaf, is a kind of, plant organ]
  - [leaf, absorbs, light]
  - [photosynthesis, takes place in, leaf]
  - [photosynthesis, takes place in, chloroplast]
  - [plant cell, is a part of, plant]
  - [palisade cell, is a kind of, plant cell]
  - [guard cell, is a kind of, plant cell]
  - [palisade cell, is a part of, leaf]
  - [guard cell, is a part of, leaf]
  - [chloroplast, is a kind of, organelle]
  - [mitochondrion, is a kind of, organelle]
  - [chloroplast, is a part of, plant cell]
  - [mitochondrion, is a part of, plant cell]
  - [cell wall, is a part of, plant cell]
  - [chlorophyll, is a part of, chloroplast]
  - [stoma, is a part of, leaf]
  - [waxy cuticle, is a part of, leaf]
  - [guard cell, controls, stoma]
  - [stoma, lets through, carbon dioxide]
  - [stoma, lets through, oxygen]
  - [diffusion, takes place in, leaf]
  - [leaf, needs, diffusion]
  - [diffusion, transports, carbon dioxide]
  - [diffusion, transports, oxygen]

  # Water and transport
  - [root, is a kind of, plant organ]
  - [stem, is a kind of, plant organ]
  - [root hair cell, is a kind of, plant cell]
  - [root hair cell, is a part of, root]
  - [root, absorbs, water]
  - [root, needs, water]
  - [root, absorbs, mineral ion]
  - [root hair cell, absorbs, water]
  - [root hair cell, absorbs, mineral ion]
  - [soil, supplies, water]
  - [soil, supplies, mineral ion]
  - [nitrate, is a kind of, mineral ion]
  - [magnesium, is a kind of, mineral ion]
  - [magnesium, is used to make, chlorophyll]
  - [osmosis, is a kind of, diffusion]
  - [osmosis, transports, water]
  - [root hair cell, needs, osmosis]
  - [xylem, is a part of, stem]
  - [phloem, is a part of, stem]
  - [xylem, transports, water]
  - [xylem, transports, mineral ion]
  - [phloem, transports, sucrose]
  - [phloem, transports, food]
  - [transpiration, releases, water]
  - [transpiration, needs, water]
  - [stoma, controls, transpiration]
  - [waxy cuticle, reduces, transpiration]

  # Using glucose
  - [plant, carries out, respiration]
  - [respiration, takes place in, mitochondrion]
  - [respiration, uses up, glucose]
  - [respiration, uses up, oxygen]
  - [respiration, produces, carbon dioxide]
  - [respiration, produces, water]
  - [respiration, releases, energy]
  - [respiration, is a kind of, exothermic reaction]
  - [exothermic reaction, releases, energy]
  - [glucose, stores, energy]
  - [starch, stores, energy]
  - [sugar, is a kind of, carbohydrate]
  - [sugar, is used to make, carbohydrate]
  - [glucose, is a kind of, sugar]
  - [starch, is a kind of, carbohydrate]
  - [cellulose, is a kind of, carbohydrate]
  - [sucrose, is a kind of, sugar]
  - [glucose, is used to make, starch]
  - [starch, is used to make, glucose]
  - [glucose, is used to make, cellulose]
  - [glucose, is used to make, amino acid]
  - [nitrate, is used to make, amino acid]
  - [amino acid, is used to make, protein]
  - [protein, is used to make, amino acid]
  - [cellulose, is used to make, cell wall]
  - [growth, needs, protein]
  - [growth, needs, energy]
  - [iodine solution, tests for, starch]
  - [Benedict's solution, tests for, glucose]

  # Rate and limiting factors
  - [rate of photosynthesis, measures, photosynthesis]
  - [limiting factor, affects, rate of photosynthesis]
  - [light intensity, is a kind of, limiting factor]
  - [carbon dioxide concentration, is a kind of, limiting factor]
  - [temperature, is a kind of, limiting factor]
  - [light intensity, measures, light]
  - [light intensity, increases, rate of photosynthesis]
  - [carbon dioxide concentration, increases, rate of photosynthesis]
  - [rate of photosynthesis, affects, carbon dioxide concentration]
  - [distance from the lamp, reduces, light intensity]
  - [enzyme, is a kind of, protein]
  - [enzyme, controls, rate of photosynthesis]
  - [temperature, affects, enzyme]
  - [denaturation, affects, enzyme]
  - [denaturation, reduces, rate of photosynthesis]
  - [greenhouse, increases, temperature]
  - [greenhouse, controls, temperature]
  - [greenhouse, increases, growth]

exceptions:
  - [chloroplast, is a part of, root hair cell]
  - [chlorophyll, is a part of, root hair cell]
  - [osmosis, transports, carbon dioxide]
  - [osmosis, transports, oxygen]

misconceptions:
  - id: food-from-soil
    text: Plants take their food from the soil
    links:
      - [soil, supplies, food]
      - [plant, takes food from, soil]
      - [plant, gets food from, soil]
      - [soil, supplies, glucose]
      - [root, absorbs, food]
      - [root hair cell, absorbs, food]
    feedback: A tree in a tub can gain many kilograms while its soil loses only a few grams. Where else could the new material come from?
  - id: plants-do-not-respire
    text: Plants don't respire
    links:
      - [plant, does not carry out, respiration]
      - [plant, never carries out, respiration]
      - [photosynthesis, replaces, respiration]
    feedback: Root cells live in the dark, and leaves stay alive all night. How do they get energy out of their food?
  - id: photosynthesis-is-respiration
    text: Photosynthesis is how plants respire
    links:
      - [photosynthesis, is a kind of, respiration]
      - [photosynthesis, takes place in, mitochondrion]
      - [respiration, takes place in, chloroplast]
    feedback: Write out the two word equations, one above the other. Which side is the glucose on in each?
  - id: photosynthesis-gases-swapped
    text: Photosynthesis takes in oxygen and gives out carbon dioxide
    links:
      - [photosynthesis, uses up, oxygen]
      - [photosynthesis, absorbs, oxygen]
      - [photosynthesis, produces, carbon dioxide]
      - [photosynthesis, releases, carbon dioxide]
    feedback: Every glucose molecule contains carbon atoms. Which gas could they have come from?
  - id: respiration-makes-oxygen
    text: Respiration in plants uses carbon dioxide and gives out oxygen
    links:
      - [respiration, produces, oxygen]
      - [respiration, releases, oxygen]
      - [respiration, uses up, carbon dioxide]
    feedback: Sprouting peas kept in the dark turn limewater milky, just as your breath does. What does that tell you?
  - id: light-is-food
    text: Sunlight is a plant's food
    links:
      - [light, is a kind of, food]
    feedback: Food is made of atoms and can be weighed. Is that true of a sunbeam?
  - id: water-is-food
    text: Water is a plant's food
    links:
      - [water, is a kind of, food]
    feedback: A well-watered plant still starves in a dark cupboard. What must food give that water cannot?
  - id: photosynthesis-gives-out-energy
    text: Photosynthesis gives out energy
    links:
      - [photosynthesis, is a kind of, exothermic reaction]
      - [photosynthesis, releases, energy]
    feedback: The reaction stops when the light goes off. Which way does that suggest the energy is going?
  - id: roots-photosynthesise
    text: Every plant cell photosynthesises
    links:
      - [root hair cell, carries out, photosynthesis]
      - [photosynthesis, takes place in, root hair cell]
    feedback: What colour are the roots of a weed that you pull up, and how much light reaches them?
  - id: chlorophyll-is-used-up
    text: Chlorophyll is a raw material that photosynthesis uses up
    links:
      - [photosynthesis, uses up, chlorophyll]
      - [chlorophyll, is a kind of, food]
    feedback: A leaf is just as green after a sunny day as it was before. Is a solar panel used up by the job it does?
  - id: tubes-swapped
    text: Xylem carries the plant's sugar
    links:
      - [xylem, transports, sucrose]
      - [xylem, transports, food]
      - [xylem, transports, glucose]
    feedback: Liquid in the xylem only flows upwards. How would sugar from the leaves ever reach the roots?
  - id: iodine-finds-glucose
    text: Iodine solution tests for glucose
    links:
      - [iodine solution, tests for, glucose]
    feedback: Iodine turns blue-black on a potato but stays orange in a glucose drink. What is in the potato?
  - id: hotter-is-always-faster
    text: More heat always means faster photosynthesis
    links:
      - [denaturation, increases, rate of photosynthesis]
    feedback: An enzyme works only while it keeps its shape. Think of what great heat does to the protein in an egg.

questions:
  # Making food
  - id: source-of-food
    kind: choice
    text: Where does a green plant get its food?
    concepts: [food, plant, photosynthesis]
    answers: [It makes its own food in its leaves]
    wrong:
      - {answer: It takes food in from the soil, misconception: food-from-soil}
      - {answer: The water it takes in is its food, misconception: water-is-food}
      - {answer: The sunlight itself is its food, misconception: light-is-food}
    hint: Why are plants called producers?
    explanation: A plant makes glucose from carbon dioxide and water, using energy from light.
  - id: raw-materials
    kind: choice
    text: Which two substances does photosynthesis use up?
    concepts: [photosynthesis, carbon dioxide, water]
    answers: [Carbon dioxide and water]
    wrong:
      - {answer: Oxygen and water, misconception: photosynthesis-gases-swapped}
      - {answer: Carbon dioxide and chlorophyll, misconception: chlorophyll-is-used-up}
      - {answer: Glucose and oxygen, misconception: photosynthesis-is-respiration}
    hint: One comes from the air and one from the soil.
    explanation: Carbon dioxide and water react to make glucose and oxygen.
  - id: gas-made
    kind: short
    text: Which gas does photosynthesis produce?
    concepts: [oxygen, photosynthesis]
    answers: [oxygen, O2, O₂, oxygen gas]
    wrong:
      - {answer: carbon dioxide, misconception: photosynthesis-gases-swapped}
      - {answer: CO2, misconception: photosynthesis-gases-swapped}
    hint: It relights a glowing splint.
    explanation: Oxygen is made along with glucose, and what the plant does not use passes into the air.
  - id: energy-direction
    kind: choice
    text: Which of these describes photosynthesis?
    concepts: [endothermic reaction, photosynthesis, energy]
    answers: [It takes in energy overall]
    wrong:
      - {answer: It gives energy out, misconception: photosynthesis-gives-out-energy}
      - {answer: It makes new energy, feedback: Energy can be moved and stored but never made.}
    hint: Why does it need light?
    explanation: Photosynthesis is endothermic. Energy from light ends up stored in glucose.
  - id: molecules-needed
    kind: numeric
    text: Glucose is C6H12O6. How many molecules of carbon dioxide does a plant need to make 3 molecules of glucose?
    concepts: [carbon dioxide, glucose]
    answers: 18
    wrong:
      - {answer: 6, feedback: That is enough for one molecule of glucose.}
    hint: Count the carbon atoms.
    explanation: Each glucose molecule needs 6 carbon atoms, one from each carbon dioxide molecule, and 3 × 6 = 18.

  # Leaves and cells
  - id: site
    kind: short
    text: In which organelle does photosynthesis take place?
    concepts: [chloroplast, organelle]
    answers: [chloroplast, chloroplasts]
    wrong:
      - {answer: chlorophyll, feedback: "That is the green substance. What holds it?"}
      - {answer: mitochondrion, misconception: photosynthesis-is-respiration}
      - {answer: mitochondria, misconception: photosynthesis-is-respiration}
    hint: It is green.
    explanation: Chloroplasts hold the chlorophyll that absorbs light.
  - id: most-chloroplasts
    kind: choice
    text: Which of these cells has the most chloroplasts?
    concepts: [palisade cell, chloroplast, root hair cell]
    answers: [A palisade cell]
    wrong:
      - {answer: A root hair cell, misconception: roots-photosynthesise}
      - {answer: A guard cell, feedback: "It has a few. Which cell's main job is to catch light?"}
      - {answer: They all have the same, misconception: roots-photosynthesise}
    hint: Which of them gets the most light?
    explanation: Palisade cells lie near the top of the leaf and are packed with chloroplasts.
  - id: leaf-pores
    kind: short
    text: What are the tiny pores that let gases into and out of a leaf called?
    concepts: [stoma, leaf]
    answers: [stomata, stoma, stomates]
    wrong:
      - {answer: guard cells, feedback: "Those open and close the pores. What is the gap between them called?"}
    hint: The name comes from the Greek for mouth.
    explanation: Gases diffuse through the stomata, which are opened and closed by guard cells.
  - id: cuticle-job
    kind: choice
    text: What is the main job of the waxy cuticle?
    concepts: [waxy cuticle, transpiration]
    answers: [To cut down the loss of water]
    wrong:
      - {answer: To absorb the sunlight, feedback: The cuticle is clear so that light goes through it.}
      - {answer: To let carbon dioxide in, feedback: Gases mostly get in through pores.}
    hint: Why are some coats waxed?
    explanation: Wax is waterproof, so little water can evaporate through it.

  # Water and transport
  - id: roots-take-in
    kind: choice
    text: What do roots take in from the soil?
    concepts: [root, soil, mineral ion]
    answers: [Water and mineral ions]
    wrong:
      - {answer: Water and ready-made food, misconception: food-from-soil}
      - {answer: Glucose and mineral ions, misconception: food-from-soil}
    hint: Plants can be grown with no soil at all. What must their roots be given?
    explanation: Roots absorb water and mineral ions. Neither is a fuel, so neither is food.
  - id: sugar-tubes
    kind: short
    text: Which tissue carries sugar from the leaves to the rest of a plant?
    concepts: [phloem, sucrose, xylem]
    answers: [phloem, phloem tissue, phloem tubes, phloem vessels]
    wrong:
      - {answer: xylem, misconception: tubes-swapped}
    hint: Its cells are alive, and its sap can flow up or down.
    explanation: Phloem carries dissolved sucrose to wherever it is used or stored.
  - id: yellow-leaves
    kind: choice
    text: A plant that is short of magnesium has yellow leaves. What can it not make enough of?
    concepts: [magnesium, chlorophyll]
    answers: [Chlorophyll]
    wrong:
      - {answer: Mineral ions, feedback: Plants absorb these and do not make them.}
      - {answer: Leaf wax, feedback: "The wax is clear. What gives a leaf its colour?"}
    hint: Which colour is missing?
    explanation: Every chlorophyll molecule contains magnesium.
  - id: water-loss
    kind: numeric
    text: A potted plant has its pot and soil sealed in a bag. Through losing water, its mass falls from 500 g to 476 g in 8 hours. What is its rate of transpiration?
    concepts: [transpiration, water]
    answers: 3
    unit: g per hour
    wrong:
      - {answer: 24, feedback: That is the loss over all 8 hours.}
    hint: Find the mass lost, then share it over the hours.
    explanation: It loses 24 g in 8 hours, which is 3 g per hour.

  # Using glucose
  - id: when-respire
    kind: choice
    text: When does a plant respire?
    concepts: [respiration, plant]
    answers: [All the time]
    wrong:
      - {answer: Never at all, misconception: plants-do-not-respire}
      - {answer: Only at night, feedback: "Do its cells stop needing energy during the day?"}
      - {answer: Only in the light, misconception: photosynthesis-is-respiration}
    hint: When do living cells need energy?
    explanation: Plants respire day and night. In bright light, photosynthesis is faster and hides it.
  - id: gas-in-dark
    kind: choice
    text: A plant is sealed in a jar and left in the dark overnight. What happens to the air in the jar?
    concepts: [respiration, carbon dioxide, oxygen]
    answers: [It gains some carbon dioxide]
    wrong:
      - {answer: It gains oxygen, misconception: respiration-makes-oxygen}
      - {answer: It stays exactly the same, misconception: plants-do-not-respire}
    hint: Which reaction carries on without light?
    explanation: Photosynthesis stops, but respiration goes on using oxygen and making carbon dioxide.
  - id: iodine-result
    kind: short
    text: A boiled, bleached leaf turns blue-black with iodine solution. Which substance does it contain?
    concepts: [starch, iodine solution]
    answers: [starch]
    wrong:
      - {answer: glucose, misconception: iodine-finds-glucose}
      - {answer: sugar, misconception: iodine-finds-glucose}
    hint: It is the form in which a leaf stores the food it has made.
    explanation: Iodine shows starch, which the leaf builds from spare glucose.
  - id: nitrate-use
    kind: choice
    text: A plant combines glucose with nitrate. What does it make?
    concepts: [amino acid, nitrate, protein]
    answers: [Amino acids]
    wrong:
      - {answer: Cellulose fibres, feedback: Cellulose is built from glucose alone.}
      - {answer: Starch grains, feedback: Starch has no nitrogen in it.}
    hint: Nitrate supplies nitrogen. Which of these contains it?
    explanation: Amino acids contain nitrogen, and the plant joins them together to make proteins.

  # Rate and limiting factors
  - id: very-hot
    kind: choice
    text: Pondweed is warmed from 30 °C to 60 °C. What has happened to its rate of photosynthesis by the end?
    concepts: [temperature, denaturation, enzyme]
    answers: [It has fallen to almost nothing]
    wrong:
      - {answer: It has risen to about twice as much, misconception: hotter-is-always-faster}
      - {answer: It has stayed about the same, feedback: "The reactions rely on enzymes. Does heat affect those?"}
    hint: Enzymes are proteins.
    explanation: Great heat denatures the enzymes, so the reactions stop.
  - id: graph-levels-off
    kind: choice
    text: A lamp is made brighter and brighter, but a plant's rate of photosynthesis stops rising. What is the most likely reason?
    concepts: [limiting factor, light intensity, carbon dioxide concentration]
    answers: [Carbon dioxide is in short supply]
    wrong:
      - {answer: The chlorophyll has all been used up, misconception: chlorophyll-is-used-up}
      - {answer: Oxygen is in short supply, misconception: photosynthesis-gases-swapped}
      - {answer: Light is still in short supply, feedback: Then more light would have helped.}
    hint: What else does the reaction need?
    explanation: Once there is plenty of light, another factor, such as carbon dioxide, limits the rate.
  - id: bubble-rate
    kind: numeric
    text: Pondweed gives off 84 bubbles in 4 minutes. What is the rate in bubbles per minute?
    concepts: [rate of photosynthesis]
    answers: 21
    unit: bubbles per minute
    hint: Share the bubbles equally among the minutes.
    explanation: The rate is 84 / 4 = 21 bubbles per minute.

problems:
  - id: pondweed
    title: Pondweed and a lamp
    text: >-
      A student counts the bubbles from pondweed in a dark room with one small lamp. With the lamp 10 cm
      away there are 120 bubbles in 3 minutes. With it 20 cm away there are 50 bubbles in 5 minutes. The
      temperature and the carbon dioxide supply stay the same. Light intensity is proportional to 1
      divided by the square of the distance.
    steps:
      - id: rate-near
        kind: numeric
        text: What is the rate with the lamp at 10 cm?
        concepts: [rate of photosynthesis]
        answers: 40
        unit: bubbles per minute
        hint: Divide the bubbles by the minutes.
        explanation: The rate is 120 / 3 = 40 bubbles per minute.
      - id: rate-far
        kind: numeric
        text: What is the rate with the lamp at 20 cm?
        concepts: [rate of photosynthesis]
        answers: 10
        unit: bubbles per minute
        hint: This count took a different length of time.
        explanation: The rate is 50 / 5 = 10 bubbles per minute.
      - id: brighter
        kind: numeric
        text: How many times as intense is the light at 10 cm as at 20 cm?
        concepts: [light intensity, distance from the lamp]
        answers: 4
        wrong:
          - {answer: 2, feedback: Remember to square the distance.}
        hint: Square both distances and compare them.
        explanation: The squares are 100 and 400, so the light is 4 times as intense at 10 cm.
      - id: gas
        kind: short
        text: Which gas made by the pondweed causes the bubbles?
        concepts: [oxygen, photosynthesis]
        answers: [oxygen, O2, O₂, oxygen gas]
        wrong:
          - {answer: carbon dioxide, misconception: photosynthesis-gases-swapped}
        hint: The bubbles stop in the dark.
        explanation: The bubbles are rich in oxygen from photosynthesis.
      - id: limit
        kind: choice
        text: What was limiting the rate with the lamp at 20 cm?
        concepts: [limiting factor, light intensity]
        answers: [Light intensity]
        wrong:
          - {answer: Temperature, feedback: It stayed the same and yet the rate changed.}
          - {answer: Carbon dioxide supply, feedback: The same supply allowed a much higher rate at 10 cm.}
        after: [rate-near, rate-far, brighter]
        hint: Which change made the rate go up?
        explanation: Four times the light gave four times the rate, so light was the limiting factor.

  - id: day-and-night
    title: A day in the life of a plant
    text: >-
      A plant has 14 hours of light and 10 hours of darkness each day. In the light, photosynthesis makes
      30 mg of glucose an hour. Whenever the plant is respiring, it uses up 5 mg of glucose an hour.
    steps:
      - id: made
        kind: numeric
        text: How much glucose does the plant make in one whole day?
        concepts: [photosynthesis, glucose, light]
        answers: 420
        unit: mg
        wrong:
          - {answer: 720, feedback: "Can photosynthesis go on in the dark?"}
        hint: For how many hours can it photosynthesise?
        explanation: It makes 14 × 30 = 420 mg.
      - id: used
        kind: numeric
        text: How much glucose does respiration use up in one whole day?
        concepts: [respiration, glucose]
        answers: 120
        unit: mg
        wrong:
          - {answer: 0, misconception: plants-do-not-respire}
          - {answer: 50, feedback: "Do the plant's cells stop needing energy when it is light?"}
          - {answer: 70, misconception: photosynthesis-is-respiration}
        hint: For how many hours do its cells need energy?
        explanation: It respires for all 24 hours, so it uses 24 × 5 = 120 mg.
      - id: noon-gas
        kind: choice
        text: Overall, which gas does the plant give out while it is light?
        concepts: [oxygen, photosynthesis, respiration]
        answers: [Oxygen]
        wrong:
          - {answer: Carbon dioxide, feedback: "Respiration does make some. Which reaction is faster in the light?"}
          - {answer: Neither, feedback: That would need the two reactions to run at the same rate.}
        hint: Compare the two hourly rates.
        explanation: Photosynthesis is six times as fast as respiration, so there is oxygen to spare.
      - id: spare
        kind: numeric
        text: How much glucose is left each day for growth and storage?
        concepts: [growth, glucose]
        answers: 300
        unit: mg
        after: [made, used]
        hint: Take what is used from what is made.
        explanation: There is 420 - 120 = 300 mg left to turn into starch, cellulose and other materials.
