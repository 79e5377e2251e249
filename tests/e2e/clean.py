"""Makes FITS files with Astropy, and holds what `swbench clean` makes of them against NumPy.

Usage: clean.py make     writes each case's inputs, and the bad files, into the current folder
       clean.py check    compares each CASE/out and CASE/out.tsv with the right answer
"""
import gzip
import os
import sys

import numpy as np
from astropy.io import fits

GAIN, ITERATIONS = 0.2, 60
WIDTH, HEIGHT = 71, 48
ARCSEC = 1 / 3600

SKY = {"CTYPE1": "RA---SIN", "CTYPE2": "DEC--SIN", "CRPIX1": 36.0, "CRPIX2": 25.0, "CRVAL1": 83.6,
       "CRVAL2": 22.0, "BUNIT": "Jy/beam", "OBJECT": "it's made up"}
SQUARE = {"CDELT1": -2 * ARCSEC, "CDELT2": 2 * ARCSEC}
PLANE = {"CTYPE3": "FREQ", "CRPIX3": 1.0, "CRVAL3": 1.4e9, "CDELT3": 1e6}
STOKES = {"CTYPE4": "STOKES", "CRPIX4": 1.0, "CRVAL4": 1.0, "CDELT4": 1.0}
BEAM = {"BMAJ": 14 * ARCSEC, "BMIN": 6 * ARCSEC, "BPA": 115.0}
LOBE = (11, 7, 35)  # the PSF's own widths in seconds of arc, and its angle
COS, SIN = np.cos(np.radians(25)), np.sin(np.radians(25))
UPRIGHT, TURNED = [[-2, 0], [0, 2]], [[-2 * COS, -3 * SIN], [-2 * SIN, 3 * COS]]

# `steps` is the seconds of arc east and north of a step along x and y, as `cards` says it.
CASES = {
    "plain": dict(cards={**SQUARE, **PLANE, **STOKES, **BEAM, "EQUINOX": 1950.0}, axes=4,
                  beam=(14, 6, 115)),
    "large-psf": dict(cards={**SQUARE, **PLANE, "BMAJ": 0.0}, axes=3, psf=(150, 101), peak=(80, 44),
                      type="float64", blanks=True),
    "small-psf": dict(cards=SQUARE, psf=(21, 30), peak=(9, 17), psf_cards=BEAM, beam=(14, 6, 115),
                      psf_scale=-40, gzip=True, mask=True),
    "bytes": dict(cards={"CDELT1": -2 * ARCSEC, "CDELT2": 3 * ARCSEC, "CROTA2": 25.0}, steps=TURNED,
                  type="uint8"),
    "shorts": dict(cards={f"CD{i + 1}_{j + 1}": TURNED[i][j] * ARCSEC for i in (0, 1) for j in (0, 1)},
                   steps=TURNED, type="int16", blanks=True),
    "ints": dict(cards={"CDELT1": -2.0, "CDELT2": 2.0, "CUNIT1": "arcsec", "CUNIT2": "arcsec",
                        "PC1_1": COS, "PC1_2": SIN, "PC2_1": -SIN, "PC2_2": COS},
                 steps=[[-2 * COS, -2 * SIN], [-2 * SIN, 2 * COS]], type="int32", extension=True),
    "longs": dict(cards={**SQUARE, "CTYPE1": "DEC--SIN", "CTYPE2": "RA---SIN"},
                  steps=[[0, 2], [-2, 0]], type="int64"),
}


def gaussian(shape, centre, beam, steps):
    y, x = np.indices(shape)
    east, north = np.tensordot(steps, [x - centre[0], y - centre[1]], 1)
    angle = np.radians(beam[2])
    along = east * np.sin(angle) + north * np.cos(angle)
    across = east * np.cos(angle) - north * np.sin(angle)
    return 0.5 ** ((2 * along / beam[0]) ** 2 + (2 * across / beam[1]) ** 2)


def laid_on_image(psf, x, y):
    v, u = np.unravel_index(np.abs(psf).argmax(), psf.shape)
    padded = np.pad(psf / psf[v, u], ((HEIGHT, HEIGHT), (WIDTH, WIDTH)))
    return padded[HEIGHT + v - y:, WIDTH + u - x:][:HEIGHT, :WIDTH]


def write(path, pixels, cards=(), case=None):
    case = case or {}
    kind = case.get("type", "float32")
    storage = {}
    if "int" in kind:
        storage = {"BSCALE": 1 / 80 if kind == "uint8" else 1e-4, "BZERO": -1.5, "BLANK": 0}
        pixels = np.nan_to_num(np.round((pixels - storage["BZERO"]) / storage["BSCALE"]))
    pixels = pixels.astype(kind).reshape((1,) * (case.get("axes", 2) - 2) + pixels.shape)
    part = (fits.ImageHDU if case.get("extension") else fits.PrimaryHDU)(pixels)
    part.header.update({**dict(cards), **storage})
    parts = [fits.PrimaryHDU(), part] if case.get("extension") else [part]
    with (gzip.open if case.get("gzip") else open)(path, "wb") as file:
        fits.HDUList(parts).writeto(file, checksum=not storage)


def make_case(name, case, random):
    width, height = case.get("psf", (WIDTH, HEIGHT))
    psf = gaussian((height, width), case.get("peak", (35, 24)), LOBE, case.get("steps", UPRIGHT))
    psf += (psf < 0.01) * random.normal(0, 0.02, psf.shape)
    dirty = random.normal(0, 0.01, (HEIGHT, WIDTH))
    for x, y, flux in (0, 0, 0.7), (70, 47, -0.9), (30, 20, 1), (50, 9, -0.4), (12, 40, 0.5):
        dirty += flux * laid_on_image(psf, x, y)
    if case.get("blanks"):
        dirty[18:21, 28:31] = np.nan
    os.mkdir(name)
    write(f"{name}/dirty.fits", dirty, {**SKY, **case["cards"], "EPOCH": 1950.0}, case)
    write(f"{name}/psf.fits", psf * case.get("psf_scale", 1), case.get("psf_cards", {}))
    if case.get("mask"):
        write(f"{name}/mask.fits", 3.0 * (np.indices(dirty.shape)[1] < 45))


def make_bad_files():
    ones = np.ones((HEIGHT, WIDTH))
    write("cube.fits", np.ones((3, 4, 5)))
    write("line.fits", np.ones(9))
    write("narrow.fits", ones[:, 1:])
    write("zeros.fits", 0 * ones)
    write("blank.fits", np.nan * ones)
    write("infinite.fits", np.where(np.indices(ones.shape)[0] == 3, np.inf, 1))
    write("vast.fits", 1e200 * ones, case={"type": "float64"})
    write("seesaw.fits", np.array([[-0.99, 1, -0.99]]))
    write("coarse.fits", np.ones((1, 1)), {"CDELT1": -4 * ARCSEC, "CDELT2": 4 * ARCSEC})
    fits.HDUList([fits.PrimaryHDU(), fits.CompImageHDU(ones)]).writeto("tiled.fits")
    for name, side in ("terabytes", 2000000), ("hollow", 3000):
        header = fits.PrimaryHDU(ones).header
        header.update(NAXIS1=side, NAXIS2=side)
        header.tofile(f"{name}.fits")
    axes = [("NAXIS", 200)] + [(f"NAXIS{axis}", 1) for axis in range(1, 201)]
    fits.Header([("SIMPLE", True), ("BITPIX", 8)] + axes).tofile("axes.fits")
    with open("later-axes.fits", "w", encoding="ascii") as file:
        file.write(fits.PrimaryHDU().header.tostring())
        file.write(fits.Header([("XTENSION", "IMAGE"), ("BITPIX", 8)] + axes).tostring())
    write("sliver.fits", np.eye(3), {"CDELT1": 1e200, "CDELT2": 1e-200})


def plane(path):
    return np.squeeze(fits.getdata(path)).astype(float)


def hogbom(residual, psf, window):
    components = []
    for _ in range(ITERATIONS):
        y, x = np.unravel_index(np.nanargmax(np.abs(residual) * window), residual.shape)
        components.append((x, y, GAIN * residual[y, x]))
        residual = residual - components[-1][2] * laid_on_image(psf, x, y)
    return components, residual


def check_headers(name, case, beam):
    for product in "model", "residual", "restored":
        header = fits.getheader(f"{name}/out/{product}.fits")
        expected = {**SKY, **case["cards"], "NAXIS": case.get("axes", 2), "BITPIX": -32, "EQUINOX": 1950}
        if product == "model":
            expected["BUNIT"] = "Jy/pixel"
        else:
            expected.update(BMAJ=beam[0] * ARCSEC, BMIN=beam[1] * ARCSEC, BPA=beam[2])
        for key, value in expected.items():
            assert header.count(key) == 1, (name, product, key)
            is_right = header[key] == value or np.isclose(header[key], value, rtol=1e-5, atol=0)
            assert is_right, (name, product, key, header[key])
        assert not {"BLANK", "BZERO", "CHECKSUM"} & set(header), (name, product)


def check_case(name, case):
    with fits.open(f"{name}/dirty.fits", do_not_scale_image_data=True) as parts:
        stored, header = np.squeeze(parts[-1].data).astype(float), parts[-1].header
    dirty = stored * header.get("BSCALE", 1) + header.get("BZERO", 0)
    dirty[stored == header.get("BLANK")] = np.nan
    window = plane(f"{name}/mask.fits") != 0 if case.get("mask") else 1
    components, residual = hogbom(dirty, plane(f"{name}/psf.fits"), window)

    beam = case.get("beam", LOBE)
    model, restored = np.zeros_like(dirty), residual.copy()
    for x, y, flux in components:
        model[y, x] += flux
        restored += flux * gaussian(dirty.shape, (x, y), beam, case.get("steps", UPRIGHT))
    close = dict(rtol=0, atol=1e-5, err_msg=name)
    np.testing.assert_allclose(np.loadtxt(f"{name}/out.tsv", skiprows=1), components, **close)
    for product, pixels in ("model", model), ("residual", residual), ("restored", restored):
        np.testing.assert_allclose(plane(f"{name}/out/{product}.fits"), pixels, **close)
    check_headers(name, case, beam)


for seed, (case_name, recipe) in enumerate(CASES.items()):
    if sys.argv[1] == "make":
        make_case(case_name, recipe, np.random.default_rng(seed))
    else:
        check_case(case_name, recipe)
if sys.argv[1] == "make":
    make_bad_files()
