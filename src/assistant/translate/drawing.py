

# Follows the model's generator, and gathers what it gives for many seeds.
def assay_answer(count: str) -> str:
    import json
    import random

    drawn: "dict[str, list[object]]" = {}
    for seed in range(int(count)):
        try:
            for name, given in json.loads(json.dumps(generate_inputs(random.Random(seed)))).items():
                drawn.setdefault(name, []).append(given)
        except Exception:
            continue
    return json.dumps(drawn)
