import type { CSSProperties } from "react";

import classes from "./Gallery.module.css";
import { pageColour, valueIn, type Token } from "./values";

/** The token, put to its use. */
export function Specimen({ token, background }: { token: Token; background?: Token }) {
  if (token.category === "color") {
    return (
      <div className={classes.swatches}>
        {(["light", "dark"] as const).map((mode) => (
          <div key={mode} style={{ background: pageColour(background, mode) }}>
            <div style={{ background: valueIn(token, mode) }} />
          </div>
        ))}
      </div>
    );
  }
  if (token.category === "other") return null;
  return (
    <div className={classes.stage} aria-hidden>
      {token.category === "type" ? (
        <span style={{ [typeProperty(token)]: lengthOf(token) }}>Sphinx of black quartz</span>
      ) : (
        <div
          className={`${classes.shape} ${token.category === "motion" ? classes.moving : ""}`}
          style={shapeStyle(token)}
        />
      )}
    </div>
  );
}

/** Figma gives sizes as bare numbers. */
const lengthOf = ({ type, name, value }: Token) =>
  type === "number" && !/height|leading/i.test(name) ? `${value}px` : value;

function typeProperty({ type, name }: Token) {
  if (type === "typography") return "font";
  if (type === "fontFamily" || type === "fontWeight") return type;
  return /letter|tracking/i.test(name) ? "letterSpacing" : /height|leading/i.test(name) ? "lineHeight" : "fontSize";
}

function shapeStyle(token: Token): CSSProperties {
  if (token.category === "space") return { width: lengthOf(token), height: 14 };
  if (token.category === "radius") return { borderRadius: lengthOf(token) };
  if (token.category === "shadow") return { boxShadow: token.value, background: "white", borderRadius: 4 };
  return {
    width: 32,
    borderRadius: 16,
    transition: token.type === "cubicBezier" ? `600ms ${token.value}` : token.value,
  };
}
