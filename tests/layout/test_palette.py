import numpy as np
import pytest
from scipy.spatial.distance import pdist

from flockwatch.analyses.layout.colours import PALETTE

# Machado, Oliveira and Fernandes' simulation at full severity, on linear RGB.
SIGHTS = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_CONES = np.array([[0.412, 0.536, 0.051], [0.212, 0.681, 0.107], [0.088, 0.282, 0.630]])
TO_OKLAB = np.array([[0.210, 0.794, -0.004], [1.978, -2.429, 0.451], [0.026, 0.783, -0.809]])
OKABE_ITO = ["#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7"]


def closest_pair(colours, sight):
    srgb = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
    linear = np.where(srgb > 0.04045, ((srgb + 0.055) / 1.055) ** 2.4, srgb / 12.92)
    seen = (linear @ np.transpose(sight)).clip(0, 1)
    return pdist(np.cbrt(seen @ TO_CONES.T) @ TO_OKLAB.T).min()


@pytest.mark.parametrize("sight", SIGHTS)
def test_no_two_colours_are_closer_than_the_closest_of_okabe_and_ito(sight):
    standard = min(closest_pair(OKABE_ITO, each) for each in SIGHTS.values())
    assert closest_pair([*PALETTE, "#ffffff", "#0d1015"], SIGHTS[sight]) > standard
