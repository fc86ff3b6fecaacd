Feature: Checkout
