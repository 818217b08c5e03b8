"""Seeded clusters and pods for scheduler-check.

The arithmetic here only aims a node's size at the boundary. What is right is decided by the scheduler.
"""
import math
import random
from dataclasses import dataclass, field
from fractions import Fraction

MI = 2**20
GPU, HUGE, DISK = "example.com/gpu", "hugepages-2Mi", "ephemeral-storage"
OVERHEADS = {"light": {"memory": "0.05Gi"}, "heavy": {"memory": "120Mi", "cpu": "250m"}}
SUFFIXES = {"Ki": 2**10, "Mi": 2**20, "Gi": 2**30, "M": 10**6, "k": 10**3, "m": Fraction(1, 1000)}
EFFECTS = ("NoSchedule", "NoExecute", "PreferNoSchedule")


@dataclass
class Case:
    """A few nodes under one label, the pods that are bound to them, and the pod to place."""

    name: str
    copies: int = 1
    features: set[str] = field(default_factory=set)
    spec: dict = field(default_factory=dict)
    nodes: list[dict] = field(default_factory=list)
    residents: list[dict] = field(default_factory=list)


def amount(text: str) -> Fraction:
    for suffix, factor in SUFFIXES.items():
        if text.endswith(suffix):
            return Fraction(text.removesuffix(suffix)) * factor
    return Fraction(text)


def wanted(resources: dict, name: str) -> Fraction:
    return amount(resources.get("requests", {}).get(name) or resources.get("limits", {}).get(name) or "0")


def containers_sum(spec: dict, name: str) -> Fraction:
    sidecars = peak = Fraction(0)
    for container in spec.get("initContainers", []):
        if "restartPolicy" in container:
            sidecars += wanted(container["resources"], name)
        else:
            peak = max(peak, sidecars + wanted(container["resources"], name))
    return max(peak, sidecars + sum(wanted(container["resources"], name) for container in spec["containers"]))


def request(spec: dict, name: str) -> int:
    """In bytes or units, and in thousandths for CPU."""
    total, pod_level = containers_sum(spec, name), spec.get("resources", {})
    if name in pod_level.get("requests", {}) or (name in pod_level.get("limits", {}) and total == 0):
        total = wanted(pod_level, name)
    total += amount(spec.get("overhead", {}).get(name, "0"))
    return math.ceil(total * (1000 if name == "cpu" else 1))


class Generator:
    """Builds one case from one seed."""

    def __init__(self, seed: int, number: int) -> None:
        self.random = random.Random(f"{seed}/{number}")
        self.case = Case(f"case-{number:03}")

    def sometimes(self, chance: float, feature: str) -> bool:
        chosen = self.random.random() < chance
        if chosen:
            self.case.features.add(feature)
        return chosen

    def size(self) -> str:
        number = self.random.randint(1, 900)
        if self.sometimes(0.25, "fractional sizes"):
            return self.random.choice([f"0.{number:03}Gi", f"{number}.035Ki", f"{number * 1000003}m", "400m"])
        return self.random.choice([f"{number}Mi", f"{number}M", f"{number * 1021}Ki", f"{number * 999983}", f"{number}e6"])

    def container(self, name: str) -> dict:
        requests, limits = {}, {}
        if self.random.random() < 0.85:
            (limits if self.sometimes(0.2, "limits without requests") else requests)["memory"] = self.size()
        if self.random.random() < 0.4:
            requests["cpu"] = self.random.choice(["1m", "100m", "0.25", "1"])
        if self.sometimes(0.08, "other resources"):
            requests.setdefault("cpu", "10m")
            limits |= self.random.choice([{GPU: "1"}, {HUGE: "4Mi"}, {DISK: "1Gi"}])
        return {"name": name, "image": "none", "resources": {"requests": requests, "limits": limits}}

    def pod_spec(self) -> dict:
        spec = {"containers": [self.container(f"app-{n}") for n in range(self.random.randint(1, 3))]}
        if self.sometimes(0.5, "init containers"):
            spec["initContainers"] = [
                self.container(f"init-{n}") | ({"restartPolicy": "Always"} if self.sometimes(0.5, "sidecars") else {})
                for n in range(self.random.randint(1, 4))]
        if self.sometimes(0.25, "overhead"):
            spec["runtimeClassName"] = self.random.choice(sorted(OVERHEADS))
            spec["overhead"] = OVERHEADS[spec["runtimeClassName"]]
        if self.sometimes(0.25, "pod-level resources"):
            if self.random.random() < 0.3:
                for container in spec["containers"] + spec.get("initContainers", []):
                    container["resources"] = {}
            above = math.ceil(containers_sum(spec, "memory")) + self.random.randint(1, 200 * MI)
            spec["resources"] = {self.random.choice(["requests", "requests", "limits"]): {"memory": f"{above}500m"}}
        return spec

    def toleration(self) -> dict:
        effect = self.random.choice(["", "", *EFFECTS])
        return self.random.choice([
            {"operator": "Exists", "effect": effect},
            {"key": "team", "operator": "Exists", "effect": effect},
            {"key": "team", "value": self.random.choice("ab"), "effect": effect},
            {"key": "team", "operator": "Equal", "value": "a", "effect": effect},
            {"key": "node.kubernetes.io/unschedulable", "operator": "Exists"}])

    def term(self) -> dict:
        if self.random.random() < 0.08:
            return {}
        if self.random.random() < 0.15:
            return {"matchFields": [{"key": "metadata.name", "operator": self.random.choice(["In", "NotIn"]),
                                     "values": [f"{self.case.name}-0"]}]}
        clauses = [{"key": "disk", "operator": operator, "values": ["ssd", "tape"]} for operator in ("In", "NotIn")]
        clauses += [{"key": "disk", "operator": operator} for operator in ("Exists", "DoesNotExist")]
        clauses += [{"key": "rank", "operator": operator, "values": ["5"]} for operator in ("Gt", "Lt")]
        return {"matchExpressions": self.random.sample(clauses, self.random.choice([1, 1, 2]))}

    def resident(self, name: str, node: str) -> tuple[dict, dict]:
        """A bound pod, and the spec that it should count for."""
        spec = self.pod_spec() | {"nodeName": node}
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}
        if self.sometimes(0.15, "finished pods"):
            return pod | {"status": {"phase": self.random.choice(["Succeeded", "Failed"])}}, {}
        if self.sometimes(0.15, "resizes"):
            asked, actual, allocated = (self.random.randint(1, 500) for _ in range(3))
            infeasible = self.random.random() < 0.4

            def sized(mebibytes: int) -> dict:
                return {"name": "app", "image": "none", "resources": {"requests": {"memory": f"{mebibytes}Mi"}}}

            pod["spec"] = {"nodeName": node, "containers": [sized(asked)]}
            pod["status"] = {
                "containerStatuses": [sized(actual) | {"allocatedResources": {"memory": f"{allocated}Mi"}}],
                "conditions": [{"type": "PodResizePending", "status": "True",
                                "reason": "Infeasible" if infeasible else "Deferred"}]}
            return pod, {"containers": [sized(max(actual, allocated, 0 if infeasible else asked))]}
        if self.sometimes(0.1, "terminating pods"):
            pod["metadata"]["labels"] = {"terminate": "true"}
        return pod, spec

    def node(self, name: str, constrained: bool) -> dict:
        case, counted = self.case, []
        for number in range(self.random.randint(0, 3)):
            pod, spec = self.resident(f"{name}-resident-{number}", name)
            case.residents.append(pod)
            counted += [spec] if spec else []
        room = self.random.randint(1, case.copies)
        sizes = {resource: sum(request(spec, resource) for spec in counted) + room * request(case.spec, resource)
                 for resource in ("memory", "cpu", GPU, HUGE, DISK)} | {"pods": len(counted) + room}
        offset = self.random.choice([0, 1] if constrained else [-1, -1, 0, 1])
        case.features.add(f"memory {offset:+} byte")
        sizes["memory"] += offset
        if self.sometimes(0.15, "another resource or the pod count one short"):
            sizes[self.random.choice([key for key, size in sizes.items() if size and key != "memory"])] -= 1
        allocatable = {key: f"{max(0, size)}{'m' if key == 'cpu' else ''}" for key, size in sizes.items() if size}
        allocatable = {"memory": "0", "pods": "0"} | allocatable
        labels = {"case": case.name} | self.random.choice([{}, {"disk": "ssd"}, {"disk": "ssd"}, {"disk": "hdd"}])
        labels |= self.random.choice([{}, {"rank": "4"}, {"rank": "5"}, {"rank": "6"}, {"rank": "high"}])
        spec = {}
        if constrained and self.sometimes(0.5, "taints"):
            spec["taints"] = [{"key": "team", "value": self.random.choice(["a", "b", ""]), "effect": effect}
                              for effect in self.random.sample(EFFECTS, self.random.choice([1, 1, 2]))]
        if constrained and self.sometimes(0.15, "cordons"):
            spec["unschedulable"] = True
        return {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": labels}, "spec": spec,
                "status": {"capacity": allocatable, "allocatable": allocatable,
                           "conditions": [{"type": "Ready", "status": "True"}]}}

    def build(self) -> Case:
        case = self.case
        case.spec = self.pod_spec() | {"nodeSelector": {"case": case.name}}
        case.copies = self.random.randint(2, 4) if self.sometimes(0.2, "replicas") else 1
        constrained = self.random.random() < 0.5
        if constrained:
            case.spec["tolerations"] = [self.toleration() for _ in range(self.random.randint(0, 2))]
            if self.sometimes(0.3, "selectors"):
                case.spec["nodeSelector"]["disk"] = "ssd"
            if self.sometimes(0.5, "node affinity"):
                terms = [self.term() for _ in range(self.random.randint(1, 2))]
                case.spec["affinity"] = {
                    "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}
        case.nodes = [self.node(f"{case.name}-{n}", constrained) for n in range(self.random.choice([1, 1, 1, 2, 3]))]
        return case
